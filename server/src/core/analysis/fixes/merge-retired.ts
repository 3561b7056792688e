import type { SourceText } from '../../base/text/source';
import { encodingFault } from '../../base/files/encoding';
import { displayPath, isSamePlace } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import { lineEndOf } from '../../base/text/lines';
import { disabledFix, type FileEdit, type Fix } from '../../model/fix';
import {
  assemblyAfter,
  isRead,
  sizeAgainstLimit,
  simulate,
  whyNewlyCut,
  type Simulation,
} from './proof';

function withLineEnds(change: FileEdit, lineEnd: string): FileEdit {
  const last = change.source?.text.trim() ? '' : '\n';
  const edits = change.edits.map(({ span, text }) => ({
    span,
    text: (text + last).replace(/\r?\n/g, lineEnd),
  }));
  return { ...change, edits };
}

function whyNotWhole({ outcomes }: Simulation, path: string, name: string): string | undefined {
  const files = outcomes.flatMap(({ after }) => fileAt(after, path) ?? []);
  const cut = files.find((file) => isRead(file) && file.status !== 'whole');
  if (cut?.cutBy) return `The ${cut.cutBy.name} limit would cut ${name}.`;
  if (cut) return `${name} would have ${sizeAgainstLimit(cut)}, and be cut.`;
  return files.some(isRead) ? undefined : `${name} is not sent: ${files[0]?.exclusion?.reason}.`;
}

/** As after a merge that was stopped before it deleted the file, and had rewritten its pointers. */
function isMerged(
  { source }: FileEdit,
  retired: SourceText,
  names: readonly [string, string],
): boolean {
  const wordsOf = (text = ''): string =>
    ` ${text
      .replaceAll(...names)
      .replace(/\s+/g, ' ')
      .trim()} `;
  return wordsOf(source?.text).includes(wordsOf(retired.text));
}

/** Does the harness's own upgrade step for a file that it no longer reads, and deletes that file. */
export function mergeRetired(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  const { host, harness, workspace } = prompt;
  const { source } = file;
  const migration = harness.migrationOf?.(prompt);
  if (!source || !migration || !isSamePlace(host, migration.retired, file.path)) return [];
  const { change } = migration;
  const name = displayPath(host, workspace.folder, change.path);
  const title = `Merge into ${name}`;
  const garbled = encodingFault(source);
  if (garbled) return [disabledFix(title, `${file.title} cannot be moved: ${garbled}.`)];
  const unusable = change.source
    ? encodingFault(change.source)
    : host.files.stat(change.path) && 'it cannot be read';
  if (unusable) return [disabledFix(title, `${name} cannot take it: ${unusable}.`)];

  const isTwin = isSamePlace(host, change.path, file.path);
  if (isTwin) return [disabledFix(title, `${name} is the same file.`)];
  const deletion = { path: file.path, source, edits: [], isDeleted: true };
  if (isMerged(change, source, [host.path.basename(file.path), host.path.basename(change.path)])) {
    // The file that has the text is listed, so that nothing is deleted once that has changed.
    const changes = [{ ...change, edits: [] }, deletion];
    return [
      { title: `Delete ${file.title}, whose text ${name} has already`, changes, grade: 'unsafe' },
    ];
  }
  const simulation = simulate(prompt, [
    withLineEnds(change, lineEndOf(change.source?.text || source.text)),
    deletion,
  ]);
  const fault = whyNotWhole(simulation, change.path, name) ?? whyNewlyCut(simulation);
  if (fault) return [disabledFix(title, fault)];
  const size = sizeAgainstLimit(fileAt(assemblyAfter(simulation), change.path));
  const outcome = `${title} and delete ${file.title}${size ? ` (${name} then has ${size})` : ''}`;
  return [{ title: outcome, changes: simulation.changes, grade: 'unsafe' }];
}
