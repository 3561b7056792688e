// The notes that the agent keeps on a project, in the user's folder.
import { isSamePlace, samePath } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { nodeAt, stringOf } from '../../base/syntax/json';
import { readObject } from '../../config/config-file';
import type { LaunchContext } from './launch';
import { MEMORY_NAME } from './locations';

/** The name of the working folder's own folder under `tmp`, or the one that a launch would give it. */
function projectIdOf({ host, cwd, userFolder }: LaunchContext): string {
  const registry = nodeAt(
    readObject(host, host.path.join(userFolder, 'projects.json'), []),
    'projects',
  );
  const projects = Array.from(registry?.members ?? [], ([path, id]) => ({
    path,
    id: stringOf(id),
  }));
  const known = projects.find(({ path }) => samePath(host, path, cwd))?.id;
  if (known && /^[\w-]+$/.test(known)) return known;

  const stem =
    host.path
      .basename(cwd)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'project';
  const taken = new Set(projects.map(({ id }) => id));
  for (let count = 0; ; count++) {
    const id = count === 0 ? stem : `${stem}-${count}`;
    const owner = readIfPossible(
      host,
      host.path.join(userFolder, 'tmp', id, '.project_root'),
    )?.text.trim();
    if (owner ? isSamePlace(host, owner, cwd) : !taken.has(id)) return id;
  }
}

/** Where it keeps the working folder's notes and chat logs. */
export const projectFolderOf = (context: LaunchContext): string =>
  context.host.path.join(context.userFolder, 'tmp', projectIdOf(context));

/** The files that exist, of which only the first is read. */
export function privateMemoryOf(context: LaunchContext): string[] {
  const { host } = context;
  const folder = host.path.join(projectFolderOf(context), 'memory');
  return ['MEMORY.md', MEMORY_NAME]
    .map((name) => host.path.join(folder, name))
    .filter((path) => host.files.stat(path));
}
