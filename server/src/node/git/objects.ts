import { GitError, lineOf, type Git } from './run';

const asInput = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join('');

/** "<id> <type> <size>", or "<id> missing". */
function parseHeader(header: string): [id: string, bytes: number] {
  const [id = '', , size] = header.split(' ');
  if (size !== undefined) return [id, Number(size)];
  throw new GitError(`This clone does not have the object ${id}, and it is not fetched.`);
}

/** By id, in one run of git. */
export function measureObjects(git: Git, ids: readonly string[]): Map<string, number> {
  if (ids.length === 0) return new Map();
  const output = git(['cat-file', '--batch-check'], asInput(ids));
  return new Map(lineOf(output).split('\n').map(parseHeader));
}

/** By id, in one run of git, and as stored: no filter is applied. */
export function readObjects(git: Git, ids: readonly string[]): Map<string, Buffer> {
  const objects = new Map<string, Buffer>();
  if (ids.length === 0) return objects;
  const output = git(['cat-file', '--batch'], asInput(ids));
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [id, bytes] = parseHeader(output.toString('latin1', at, start - 1));
    objects.set(id, output.subarray(start, start + bytes));
    at = start + bytes + 1;
  }
  return objects;
}
