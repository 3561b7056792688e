import { resolveUserPath } from '../../files/paths';
import type { Host } from '../../host';

export const CONFIG_NAME = 'openclaw.json';

const variable = (host: Host, name: string): string | undefined =>
  host.env[name]?.trim() || undefined;

function homeFolder(host: Host): string {
  const override = variable(host, 'OPENCLAW_HOME');
  return override ? resolveUserPath(host, host.home, override) : host.home;
}

/** A path from the config or the environment, where `~` follows `OPENCLAW_HOME`. */
export const resolvePath = (host: Host, path: string, base = host.home): string =>
  resolveUserPath(host, base, path, homeFolder(host));

export function pathVariable(host: Host, name: string): string | undefined {
  const value = variable(host, name);
  return value && resolvePath(host, value);
}

export function stateFolder(host: Host): string {
  const profile = variable(host, 'OPENCLAW_PROFILE');
  const suffix = profile && profile.toLowerCase() !== 'default' ? `-${profile}` : '';
  return (
    pathVariable(host, 'OPENCLAW_STATE_DIR') ??
    host.path.join(homeFolder(host), `.openclaw${suffix}`)
  );
}

export const userConfigPath = (host: Host): string =>
  pathVariable(host, 'OPENCLAW_CONFIG_PATH') ?? host.path.join(stateFolder(host), CONFIG_NAME);
