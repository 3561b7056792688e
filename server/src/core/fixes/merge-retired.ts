import { encodingFault } from '../files/encoding';
import { displayPath, isSamePlace } from '../files/paths';
import type { Subject } from '../inspect';
import type { InputFile } from '../model';
import { fileAt } from '../sent';
import { lineEndOf } from '../text/lines';
import { disabledFix, type FileEdit, type Fix } from './fix';
import { afterwards, isRead, sizeAgainstLimit, tryOut, whyNewlyCut, type Trial } from './proof';

function withLineEnds(change: FileEdit, lineEnd: string): FileEdit {
  const last = change.source?.text.trim() ? '' : '\n';
  const edits = change.edits.map(({ span, text }) => ({
    span,
    text: (text + last).replace(/\r?\n/g, lineEnd),
  }));
  return { ...change, edits };
}

function whyNotWhole({ outcomes }: Trial, path: string, name: string): string | undefined {
  const files = outcomes.flatMap(({ after }) => fileAt(after, path) ?? []);
  const cut = files.find((file) => isRead(file) && file.status !== 'whole');
  if (cut?.cutBy) return `The ${cut.cutBy.name} limit would cut ${name}.`;
  if (cut) return `${name} would have ${sizeAgainstLimit(cut)}, and be cut.`;
  return files.some(isRead) ? undefined : `${name} is not sent: ${files[0]?.exclusion?.reason}.`;
}

/** Does the harness's own upgrade step for a file that it no longer reads, and deletes that file. */
export function mergeRetired(subject: Subject, file: InputFile): Fix[] {
  const { host, harness, workspace } = subject;
  const { source } = file;
  const migration = harness.migrationOf?.(subject);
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
  const trial = tryOut(subject, [
    withLineEnds(change, lineEndOf(change.source?.text || source.text)),
    { path: file.path, source, edits: [], isDeleted: true },
  ]);
  const fault = whyNotWhole(trial, change.path, name) ?? whyNewlyCut(trial);
  if (fault) return [disabledFix(title, fault)];
  const size = sizeAgainstLimit(fileAt(afterwards(trial), change.path));
  const outcome = `${title} and delete ${file.title}${size ? ` (${name} then has ${size})` : ''}`;
  return [{ title: outcome, changes: trial.changes, isPreferred: true }];
}
