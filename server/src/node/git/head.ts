import path from 'node:path';
import { readIfPossible, type Host } from '../../core';

/**
 * Differs once a commit, a pull or a checkout has moved HEAD. It comes from git's files and not
 * from running git, so that whoever watches what `host` has read hears of the next move.
 */
export function headStampOf(host: Host, top: string): string {
  const read = (...steps: string[]): string =>
    readIfPossible(host, path.resolve(...steps))?.text.trim() ?? '';
  // In a linked work tree or a submodule, .git is a file that names the folder.
  const own = path.resolve(top, /^gitdir: (.+)/.exec(read(top, '.git'))?.[1] ?? '.git');
  const common = path.resolve(own, read(own, 'commondir'));
  const head = read(own, 'HEAD');
  const branch = /^ref: (refs\/.+)/.exec(head)?.[1];
  const tip =
    branch && (read(common, branch) || host.files.stat(path.join(common, 'packed-refs'))?.modified);
  const tables = [own, common].map((folder) => read(folder, 'reftable', 'tables.list'));
  return [head, tip, ...tables].join();
}
