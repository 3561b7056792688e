import type { FolderItem, Host } from '../../../base/files/host';
import { memoize } from '../../../base/memoize';
import type { Ignores } from './ignores';

const ALWAYS_COLLAPSED = new Set(['node_modules', '.git', 'dist', '__pycache__']);
const MORE = '...';

interface Entry {
  readonly label: string;
  readonly children: Entry[];
  /** Draws it as the last of its list, which the harness does to a file above a closing "...". */
  closesList?: boolean;
}

export interface DrawnTree {
  /** From the root's line on. */
  readonly lines: readonly string[];
  /** Whether anything is collapsed or cut. */
  readonly isAbridged: boolean;
  /** The paths of the files that it shows. */
  readonly files: readonly string[];
}

interface TreeRules {
  readonly budget: number;
  readonly collator: Intl.Collator;
  readonly ignores?: Ignores;
}

const sortedBy = memoize((collator: Intl.Collator) =>
  memoize((items: readonly FolderItem[]) =>
    items.toSorted((a, b) => collator.compare(a.name, b.name)),
  ),
);

const draw = (entries: readonly Entry[], indent = ''): string[] =>
  entries.flatMap(({ label, children, closesList }, index) => {
    const isLast = closesList ?? index === entries.length - 1;
    return [
      `${indent}${isLast ? '└' : '├'}───${label}`,
      ...draw(children, indent + (isLast ? '    ' : '│   ')),
    ];
  });

/** Breadth first, files before folders, until the budget of entries is spent. Links are left out. */
export function folderTree(host: Host, root: string, rules: TreeRules): DrawnTree {
  const { sep } = host.path;
  const top: Entry[] = [];
  const files: string[] = [];
  const queue = [{ folder: root, entries: top }];
  let room = rules.budget;
  let isAbridged = false;

  for (const { folder, entries } of queue) {
    if (room === 0) break;
    const items = sortedBy(rules.collator)(host.files.list(folder));
    const isIgnored = rules.ignores?.(folder);
    const add = (label: string): Entry[] => {
      const children: Entry[] = [];
      entries.push({ label, children });
      return children;
    };
    for (const kind of ['file', 'folder']) {
      for (const { name } of items.filter((item) => item.kind === kind)) {
        if (room === 0) {
          const last = entries.at(-1);
          if (last && kind === 'file' && !items.some((item) => item.kind === 'folder')) {
            last.closesList = true;
          }
          add(MORE);
          isAbridged = true;
          break;
        }
        if (kind === 'file' && isIgnored?.(name)) continue;
        room--;
        const path = host.path.join(folder, name);
        if (kind === 'file') {
          add(name);
          files.push(path);
        } else if (ALWAYS_COLLAPSED.has(name) || isIgnored?.(name)) {
          add(name + sep + MORE);
          isAbridged = true;
        } else {
          queue.push({ folder: path, entries: add(name + sep) });
        }
      }
    }
  }
  return { lines: [root + sep, ...draw(top)], isAbridged, files };
}
