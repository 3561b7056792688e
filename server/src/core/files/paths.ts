import type { FolderItem, Host } from '../host';

export const samePath = ({ path }: Host, a: string, b: string): boolean =>
  a === b || path.relative(a, b) === '';

/** Whether `inner` is `folder` or lies below it, going by the names alone. */
export function isWithin({ path }: Pick<Host, 'path'>, folder: string, inner: string): boolean {
  const relative = path.relative(folder, inner);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export const realPathOf = (host: Host, path: string): string =>
  host.files.stat(path)?.realPath ?? path;

/** Like `isWithin`, once links are followed. */
export const isReallyWithin = (host: Host, folder: string, inner: string): boolean =>
  host.files.stat(inner)
    ? isWithin(host, realPathOf(host, folder), realPathOf(host, inner))
    : isWithin(host, folder, inner);

export const isSamePlace = (host: Host, a: string, b: string): boolean =>
  samePath(host, realPathOf(host, a), realPathOf(host, b));

export const isFolder = (host: Host, path: string): boolean =>
  host.files.stat(path)?.kind === 'folder';

/** Whether a link or a setting at `from` may be followed to `to`. */
export function mayFollow(host: Host, from: string, to: string): boolean {
  const root = host.untrustedRoot;
  if (root === undefined || !isWithin(host, root, from)) return true;
  return isWithin(host, root, to) && isReallyWithin(host, root, to);
}

/** Empty when the folder leads out of an untrusted workspace. */
export const listInside = (host: Host, folder: string): readonly FolderItem[] =>
  mayFollow(host, folder, folder) ? host.files.list(folder) : [];

export const NOT_FOLLOWED = 'it leads out of a workspace that is not trusted';

/** Resolves a path as users write it in settings, where `~` is the home folder. */
export const resolveUserPath = (host: Host, base: string, path: string, home = host.home): string =>
  host.path.resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => home),
  );

/** With forward slashes on every system. */
export const relativePath = ({ path }: Host, folder: string, inner: string): string =>
  path.relative(folder, inner).split(path.sep).join('/');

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
