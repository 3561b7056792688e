import type { Launch } from '../../harness';
import type { Host } from '../../host';
import { rulesFor, type Rules } from '../openclaw/releases';

export const NAME = 'WednesdayAI';
export const DOCUMENTED_RELEASE = '0.4.9';

/** The OpenClaw release that was forked. It stands in wherever the documentation is silent. */
const BASE_RELEASE = '2026.3.2';
export const BASE_NAME = `OpenClaw ${BASE_RELEASE}`;

export const BASE_RULES: Rules = {
  ...rulesFor(BASE_RELEASE),
  harnessName: NAME,
  version: DOCUMENTED_RELEASE,
};

/** For OpenClaw's own code, to which the fork's version numbers mean nothing. */
export const baseLaunch = (launch: Launch): Launch => ({ ...launch, version: BASE_RELEASE });

/**
 * The environment under which OpenClaw's code finds the fork's folders. In the fork base the default
 * workspace does not follow the state folder, and `OPENCLAW_PROFILE` renames only that workspace.
 */
export function baseHost(host: Host): Host {
  const profile = host.env.OPENCLAW_PROFILE?.trim();
  const suffix = profile && profile.toLowerCase() !== 'default' ? `-${profile}` : '';
  const workspace = `~/.openclaw/workspace${suffix}`;
  return {
    ...host,
    env: { ...host.env, OPENCLAW_PROFILE: undefined, OPENCLAW_WORKSPACE_DIR: workspace },
  };
}
