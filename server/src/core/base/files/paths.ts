import type { FolderItem, Host } from './host';

/** An empty step, or a "." or "..". */
const DETOUR = /(?:^|[\\/])\.{0,2}(?:[\\/]|$)/;

/** Two plain spellings of one path differ at most in case, and so not in length. */
export const samePath = ({ path }: Host, a: string, b: string): boolean =>
  a === b ||
  ((a.length === b.length || DETOUR.test(a.slice(1)) || DETOUR.test(b.slice(1))) &&
    path.relative(a, b) === '');

/** `path.relative`, without its cost where the answer is plain to see. A keystroke asks thousands of times. */
function relative({ path }: Pick<Host, 'path'>, folder: string, inner: string): string {
  if (inner === folder) return '';
  const isBelow = inner.startsWith(folder) && inner[folder.length] === path.sep;
  const rest = inner.slice(folder.length + 1);
  return isBelow && !DETOUR.test(rest) ? rest : path.relative(folder, inner);
}

/** Whether `inner` is `folder` or lies below it, going by the names alone. */
export function isWithin(host: Pick<Host, 'path'>, folder: string, inner: string): boolean {
  const way = relative(host, folder, inner);
  return way !== '..' && !way.startsWith(`..${host.path.sep}`) && !host.path.isAbsolute(way);
}

export const realPathOf = (host: Host, path: string): string =>
  host.files.stat(path)?.realPath ?? path;

/** Where it is or would be made, which a link above a folder that does not exist yet decides too. */
function realPlaceOf(host: Host, path: string): string {
  const parent = host.path.dirname(path);
  return (
    host.files.stat(path)?.realPath ??
    (parent === path ? path : host.path.join(realPlaceOf(host, parent), host.path.basename(path)))
  );
}

/** Like `isWithin`, once links are followed. */
export const isReallyWithin = (host: Host, folder: string, inner: string): boolean =>
  isWithin(host, realPlaceOf(host, folder), realPlaceOf(host, inner));

export const isSamePlace = (host: Host, a: string, b: string): boolean =>
  samePath(host, realPathOf(host, a), realPathOf(host, b));

export const isFolder = (host: Host, path: string): boolean =>
  host.files.stat(path)?.kind === 'folder';

/** `time` is in milliseconds since 1970. */
export const isSavedSince = (host: Host, path: string, time: number): boolean =>
  (host.files.stat(path)?.modified ?? 0) > time;

/** Whether a link or a setting at `from` may be followed to `to`. */
export function mayFollow(host: Host, from: string, to: string): boolean {
  const root = host.untrustedRoot;
  if (root === undefined || !isWithin(host, root, from)) return true;
  return isWithin(host, root, to) && isReallyWithin(host, root, to);
}

/** Empty when the folder leads out of an untrusted workspace. */
export const listInside = (host: Host, folder: string): readonly FolderItem[] =>
  mayFollow(host, folder, folder) ? host.files.list(folder) : [];

/** The files at that path, whatever the letter case of their names. */
export function filesInAnyCase(host: Host, path: string): string[] {
  const { dir, base } = host.path.parse(path);
  const lower = base.toLowerCase();
  return listInside(host, dir)
    .filter(({ name }) => name.length === base.length && name.toLowerCase() === lower)
    .filter(({ kind }) => kind !== 'folder')
    .map(({ name }) => host.path.join(dir, name));
}

export const NOT_FOLLOWED = 'it leads out of a workspace that is not trusted';

/** Resolves a path as users write it in settings, where `~` is the home folder. */
export const resolveUserPath = (host: Host, base: string, path: string, home = host.home): string =>
  host.path.resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => home),
  );

/** With forward slashes on every system. */
export const relativePath = (host: Host, folder: string, inner: string): string =>
  relative(host, folder, inner).replaceAll(host.path.sep, '/');

/** The shortest familiar spelling: from `folder`, from `~`, or in full. */
export function displayPath(host: Host, folder: string, path: string): string {
  if (isWithin(host, folder, path)) return relativePath(host, folder, path) || '.';
  return isWithin(host, host.home, path) ? `~/${relativePath(host, host.home, path)}` : path;
}

/** The folder, then each one above it. */
export function ancestors({ path }: Pick<Host, 'path'>, folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors({ path }, parent)];
}

/** The nearest folder, from this one up, that has a `.git`. */
export const gitRootOf = (host: Host, folder: string): string | undefined =>
  ancestors(host, folder).find((each) => host.files.stat(host.path.join(each, '.git')));
