import { ancestors } from '../../files/paths';
import type { Host } from '../../host';
import type { Environment } from '../../files/environment';

/** Where older releases kept everything. */
export const legacyFolder = (host: Host): string => host.path.join(host.home, '.llxprt');

export function configFolder(host: Host, env: Environment): string {
  const { path, home, platform } = host;
  const absolute = (name: string): string | undefined => {
    const value = env(name)?.value;
    return value && path.isAbsolute(value) ? path.resolve(value) : undefined;
  };
  const chosen = absolute('LLXPRT_CONFIG_HOME');
  if (chosen) return chosen;
  if (platform === 'darwin') return path.join(home, 'Library', 'Preferences', 'llxprt-code');
  if (platform === 'win32') {
    const roaming = absolute('APPDATA') ?? path.join(home, 'AppData', 'Roaming');
    return path.join(roaming, 'llxprt-code', 'Config');
  }
  return path.join(absolute('XDG_CONFIG_HOME') ?? path.join(home, '.config'), 'llxprt-code');
}

/** Memory counts only a real `.git` folder, so a worktree has no root. */
export const projectRootOf = (host: Host, folder: string): string | undefined =>
  ancestors(host, folder).find((each) => {
    const entry = host.files.stat(host.path.join(each, '.git'));
    return entry?.kind === 'folder' && !entry.isLink;
  });
