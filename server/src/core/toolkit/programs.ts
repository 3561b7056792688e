import type { Host } from '../base/files/host';

const programFolders = (host: Host): string[] =>
  (host.env.PATH ?? host.env.Path ?? '')
    .split(host.path.delimiter)
    .filter((folder) => host.path.isAbsolute(folder));

/** Where a program of this name is on the search path. Nothing is run. */
export function findProgram(host: Host, name: string): string | undefined {
  if (host.path.basename(name) !== name) return undefined;
  const endings =
    host.platform === 'win32' ? ['', ...(host.env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';')] : [''];
  return programFolders(host)
    .flatMap((folder) => endings.map((ending) => host.path.join(folder, name + ending)))
    .find((path) => host.files.stat(path)?.kind === 'file');
}
