import { encodingFault } from '../../base/files/encoding';
import { displayPath } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { disabledFix, insertion, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { assemblyAfter, simulate, whyNewlyCut } from './proof';

/** Puts a skill in the folder where the harness looks for it. */
export function moveSkill(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  const { host, workspace } = prompt;
  const { path: from, source } = file;
  const path = file.exclusion?.properPath;
  if (path === undefined || !source || encodingFault(source)) return [];
  const name = displayPath(host, host.path.join(path, '..', '..'), path);
  const title = `Move to ${name}`;
  const refuse = (reason: string): Fix[] => [disabledFix(title, reason)];
  if (host.files.stat(path)) {
    return refuse(`There is a ${displayPath(host, workspace.folder, path)} already.`);
  }
  if (host.files.stat(from)?.isLink) return refuse('It is a link, which has to be made anew.');
  const hasOwnFolder = host.path.basename(from) === host.path.basename(path);
  if (hasOwnFolder && host.files.list(host.path.dirname(from)).length > 1) {
    return refuse('The files beside it belong to it. Move the whole folder.');
  }

  const simulation = simulate(prompt, [
    { path, like: from, edits: [insertion(0, source.text)] },
    { path: from, source, edits: [], isDeleted: true },
  ]);
  const moved = fileAt(assemblyAfter(simulation), path);
  if (!moved || moved.exclusion?.isFault) {
    return refuse(
      `It would still not be loaded: ${moved?.exclusion?.reason ?? 'it is not found'}.`,
    );
  }
  const fault = whyNewlyCut(simulation);
  return fault ? refuse(fault) : [{ title, changes: simulation.changes, grade: 'unsafe' }];
}
