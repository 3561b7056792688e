import { readText } from '../../base/files/read-text';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import { disabledFix, type Fix } from '../../model/fix';
import { assemblyAfter, simulate, whatIsCut, whyNewlyCut } from './proof';

/** Gives a file the spelling that the harness looks for. */
export function renameToProperCase(
  prompt: ResolvedPrompt,
  { path: from, exclusion }: InputFile,
): Fix[] {
  const { host } = prompt;
  const name = exclusion?.properName;
  if (name === undefined) return [];
  const title = `Rename to ${name}`;
  const folder = host.path.dirname(from);
  // Only the listing tells: on a disk that ignores case, the proper name leads to this very file.
  if (host.files.list(folder).some((item) => item.name === name)) {
    return [disabledFix(title, `There is a ${name} already. Move this text into it.`)];
  }
  const source = readText(host, from);
  if (!source || 'error' in source) {
    return [disabledFix(title, `It would not be loaded: ${source?.error ?? 'it is gone'}.`)];
  }

  const path = host.path.join(folder, name);
  const simulation = simulate(prompt, [{ path, renamedFrom: from, source, edits: [] }]);
  const renamed = simulation.outcomes.flatMap(({ after }) => fileAt(after, path) ?? []);
  const refusal = renamed.find((file) => file.exclusion?.isFault)?.exclusion;
  const fault =
    refusal || renamed.length === 0
      ? `It would still not be loaded${refusal ? `: ${refusal.reason}` : ''}.`
      : whyNewlyCut(simulation);
  if (fault) return [disabledFix(title, fault)];
  const cut = whatIsCut(fileAt(assemblyAfter(simulation), path));
  return [{ title: cut ? `${title} (${cut})` : title, changes: simulation.changes, grade: 'safe' }];
}
