import type { Host } from './host';

/** Where we keep what is the user's own and belongs in no repository. */
export function stateFolderOf({
  path,
  env,
  home,
  platform,
}: Pick<Host, 'path' | 'env' | 'home' | 'platform'>): string {
  const chosen = platform === 'win32' ? env.LOCALAPPDATA : env.XDG_STATE_HOME;
  const base = chosen && path.isAbsolute(chosen) ? chosen : path.join(home, '.local', 'state');
  return path.join(base, 'prompt-inspector');
}
