// The names that the folder tree shows, so that a scratch run lists what a real one does.
import { ignoreFilesAbove, ignoreTestBelow } from '../../../base/files/git-ignore';
import { ancestors, gitRootOf } from '../../../base/files/paths';
import type { RecordingPlan } from '../../../model/capture';
import type { LaunchContext } from '../launch';

/** The tree stops at 200, but does not count what `.geminiignore` hides. */
const MAX_NAMES = 2000;
const NEVER_OPENED = ['node_modules', '.git', 'dist', '__pycache__'];
const IGNORE_FILES = ['.gitignore', '.geminiignore', '.git/info/exclude'];

/** An empty file, or one that its reader accepts. */
const blank = (path: string): RecordingPlan['files'][number] => ({
  path,
  text: path.endsWith('.json') ? '{}' : '',
});

/** Empty files and folders, and the ignore files that decide which of them are shown. */
export function mirrorOf(
  { host, settings, userFolder }: LaunchContext,
  root: string,
): Pick<RecordingPlan, 'copies' | 'files'> {
  const { files: disk, path } = host;
  const top = gitRootOf(host, root);
  const ignores = ignoreTestBelow(host, root, top ? ignoreFilesAbove(host, root, top) : []);
  const above = ancestors(host, root);
  const files = above
    .flatMap((folder) => ['.git', ...settings.markers].map((name) => path.join(folder, name)))
    .flatMap((marker) => {
      const kind = disk.stat(marker)?.kind;
      if (kind === undefined) return [];
      return kind === 'folder' ? { path: marker } : blank(marker);
    });

  const queue = settings.hasFolderTree ? [root] : [];
  const opened: string[] = [];
  for (const folder of queue) {
    if (files.length >= MAX_NAMES) break;
    opened.push(folder);
    const items = disk.list(folder).toSorted((a, b) => a.name.localeCompare(b.name));
    const named = (wanted: string): string[] =>
      items
        .filter(
          ({ name, kind }) =>
            kind === wanted && (kind === 'folder' || !ignores(folder, name, false)),
        )
        .slice(0, MAX_NAMES)
        .map(({ name }) => name);
    files.push(...named('file').map((name) => blank(path.join(folder, name))));
    for (const name of named('folder')) {
      const inner = path.join(folder, name);
      files.push({ path: inner });
      if (!NEVER_OPENED.includes(name) && !ignores(folder, name, true) && inner !== userFolder)
        queue.push(inner);
    }
  }
  const copies = [...above, ...opened]
    .flatMap((folder) => IGNORE_FILES.map((name) => path.join(folder, name)))
    .filter((each) => disk.stat(each)?.kind === 'file');
  return { copies, files };
}
