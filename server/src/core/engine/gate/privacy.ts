// Git and the machine's other users are readers too, and moved text must not reach more of them.
import { compose } from '../../analysis/fixes/compose';
import { encodingFault } from '../../base/files/encoding';
import { ignoredBy } from '../../base/files/git-visibility';
import { GROUP_READS, OTHERS_READ, type FileEntry, type Host } from '../../base/files/host';
import { gitRootOf, isWithin, realPathOf, relativePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { lineEndOf } from '../../base/text/lines';
import { insertion, withChanges, type FileEdit } from '../../model/fix';
import { transfersIn, type Transfer } from './transfers';
import type { GateContext, GateVerdict } from './verdict';

/** Whether someone could read `to` who cannot read `from`. */
function isMoreReadable({ access: to }: FileEntry, { access: from }: FileEntry): boolean {
  if (!to || !from || from.mode & OTHERS_READ) return false;
  const isSameGroup = from.mode & GROUP_READS && from.group === to.group;
  if (to.mode & OTHERS_READ) return true;
  return !isSameGroup && (to.owner !== from.owner || (to.mode & GROUP_READS) > 0);
}

/** The repository that a real path is in. A folder with none may get one, so it counts as well. */
function topOf({ host, model }: GateContext, path: string): string | undefined {
  const root = realPathOf(host, model.options.root);
  return (
    gitRootOf(host, host.path.dirname(path)) ?? (isWithin(host, root, path) ? root : undefined)
  );
}

function ignoreEdit(host: Host, list: string, folder: string, path: string): FileEdit | undefined {
  const source = readText(host, list);
  if (source && ('error' in source || encodingFault(source))) return undefined;
  const text = source?.text ?? '';
  const lineEnd = lineEndOf(text);
  const pattern = relativePath(host, folder, path).replace(/[\\*?[\]]| $/g, '\\$&');
  const line = `${/[^\n]$/.test(text) ? lineEnd : ''}/${pattern}${lineEnd}`;
  return { path: list, source, edits: [insertion(text.length, line)] };
}

/** A new file is added to the list that ignores the source. One that exists may be tracked. */
function checkGit(
  context: GateContext,
  changes: readonly FileEdit[],
  transfer: Transfer,
): GateVerdict {
  const { host, shown } = context;
  const { path, source, renamedFrom } = transfer.to;
  const after = withChanges(host, changes);
  // A link that is renamed takes no text along.
  if (transfer.from === renamedFrom && host.files.stat(renamedFrom)?.isLink) return {};
  const [from, to] = [realPathOf(host, transfer.from), realPathOf(after, path)];
  const [origin, top] = [topOf(context, from), topOf(context, to)];
  if (top === undefined || ignoredBy(after, top, to)) return {};
  if (origin !== top) {
    return { refusal: `${shown(from)} is outside the repository that ${shown(to)} is in.` };
  }
  const covering = ignoredBy(host, top, from);
  if (!covering) return {};
  const refusal = `Git ignores ${shown(from)}, and would not ignore its text in ${shown(to)}.`;
  if (source && !renamedFrom) return { refusal };
  const isOfUse = isWithin(host, top, covering.path) && isWithin(host, covering.folder, to);
  const list = isOfUse ? covering.path : host.path.join(top, '.gitignore');
  const edit = ignoreEdit(after, list, isOfUse ? covering.folder : top, to);
  if (!edit || !ignoredBy(withChanges(after, [edit]), top, to)) return { refusal };
  // The list is saved first, so that a stop halfway leaves nothing to commit.
  const isList = (change: FileEdit): number => Number(change.path === list);
  return {
    changes: compose(changes, [edit]).sort((a, b) => isList(b) - isList(a)),
    notes: [`${shown(list)} keeps the text out of git`],
  };
}

/** A new file takes the mode and owner of the most private file that it has text from. */
function withLikeness(host: Host, change: FileEdit, transfers: readonly Transfer[]): FileEdit {
  const reach = (path: string): number =>
    (host.files.stat(path)?.access?.mode ?? 0) & (GROUP_READS | OTHERS_READ);
  const origins = transfers.flatMap(({ from, to }) => (to === change ? from : []));
  const [like] = origins.sort((a, b) => reach(a) - reach(b));
  return change.source || like === undefined ? change : { ...change, like };
}

export function checkPrivacy(context: GateContext, given: readonly FileEdit[]): GateVerdict {
  const { host, shown } = context;
  const transfers = transfersIn(given);
  let changes: readonly FileEdit[] = given.map((each) => withLikeness(host, each, transfers));
  const notes: string[] = [];
  for (const transfer of transfers) {
    const { from, to } = transfer;
    const model = to.renamedFrom ?? withLikeness(host, to, transfers).like ?? to.path;
    const [origin, destination] = [host.files.stat(from), host.files.stat(model)];
    if (origin && destination && isMoreReadable(destination, origin)) {
      return { refusal: `Users who cannot read ${shown(from)} could read ${shown(to.path)}.` };
    }
    const verdict = checkGit(context, changes, transfer);
    if (verdict.refusal) return verdict;
    changes = verdict.changes ?? changes;
    notes.push(...(verdict.notes ?? []));
  }
  return { changes, notes };
}
