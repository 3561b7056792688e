// Which readers a fix must be tried on. A monorepo has hundreds, and most of them are alike.
import type { Host } from '../../base/files/host';
import { ancestors, isWithin, realPathOf } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { sum } from '../../base/sum';
import { secretsIn } from '../../base/syntax/secrets';
import type { Reader } from '../../contract/harness';
import type { FileEdit } from '../../model/fix';
import type { GateContext } from './verdict';

/** A file in a tool's own folder, such as `.claude/rules`, speaks for the folder that holds that. */
const reachOf = (host: Host, path: string): string[] => {
  const folders = ancestors(host, path).slice(1);
  return folders.filter(
    (_, index) => index === 0 || host.path.basename(folders[index - 1] as string).startsWith('.'),
  );
};

function isPlainPage(host: Host, path: string): boolean {
  const source = /\.md$/i.test(path) && readIfPossible(host, path);
  return !!source && secretsIn(source).length === 0;
}

/**
 * Those that read a changed file or could find a new one. Working folders that hold files of the
 * same names, with nothing cut and no credential, fare alike; the fullest is the first to lose.
 */
export function affectedReaders(
  { model, host }: GateContext,
  changes: readonly FileEdit[],
): Reader[] {
  const touched = new Set(changes.map((each) => realPathOf(host, each.renamedFrom ?? each.path)));
  const made = changes.filter(({ source, renamedFrom }) => !source || renamedFrom);
  const reached = new Set(made.flatMap(({ path }) => reachOf(host, path)));
  const holders = new Set(
    [...touched, ...changes.map(({ path }) => path)].flatMap((path) => ancestors(host, path)),
  );
  const fullest = new Map<unknown, { reader: Reader; bytes: number }>();
  for (const reader of model.everyReader) {
    const { harness, workspace, startedIn, session } = reader;
    // The gate tries every kind of session of the reader at the top.
    if (session) continue;
    const { reads, isCut } = model.footprintOf(reader);
    const mayFind = (): boolean =>
      startedIn === undefined ||
      holders.has(startedIn) ||
      made.some(({ path }) => !isWithin(host, workspace.folder, path)) ||
      ancestors(host, startedIn).some((folder) => reached.has(folder));
    if (![...reads].some((path) => touched.has(path)) && !(made.length > 0 && mayFind())) continue;
    if (startedIn === undefined || isCut || holders.has(startedIn)) {
      fullest.set(reader, { reader, bytes: 0 });
      continue;
    }
    const folder = realPathOf(host, startedIn);
    const own = [...reads].filter(
      (path) => isWithin(host, folder, path) && isPlainPage(host, path),
    );
    const names = [...reads].map((path) => (own.includes(path) ? path.slice(folder.length) : path));
    const key = [harness.id, workspace.folder, ...names].join('\0');
    const bytes = sum(own.map((path) => host.files.stat(path)?.bytes ?? 0));
    if (bytes > (fullest.get(key)?.bytes ?? -1)) fullest.set(key, { reader, bytes });
  }
  return [...fullest.values()].map(({ reader }) => reader);
}
