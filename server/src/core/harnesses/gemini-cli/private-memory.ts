import { isSamePlace, samePath } from '../../files/paths';
import { readObject } from '../../files/read-json';
import { readIfPossible } from '../../files/read-text';
import type { Host } from '../../host';
import { nodeAt, stringOf } from '../../text/json';
import { MEMORY_NAME } from './identity';
import type { SetUp } from './set-up';

/** The name of the working folder's own folder under `tmp`, or the one that a launch would give it. */
function projectIdOf(host: Host, { cwd, userFolder }: SetUp): string {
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

/** The files that exist, of which only the first is read. */
export function privateMemoryOf(host: Host, setUp: SetUp): string[] {
  const folder = host.path.join(setUp.userFolder, 'tmp', projectIdOf(host, setUp), 'memory');
  return ['MEMORY.md', MEMORY_NAME]
    .map((name) => host.path.join(folder, name))
    .filter((path) => host.files.stat(path));
}
