// What lets OpenClaw's code serve the fork.
import type { Launch } from '../../contract/launch';
import { rulesFor, type ReleaseRules } from '../openclaw/releases';

export const NAME = 'WednesdayAI';
export const DOCUMENTED_RELEASE = '0.4.9';

/** The OpenClaw release that was forked. It stands in wherever the documentation is silent. */
const BASE_RELEASE = '2026.3.2';
export const BASE_NAME = `OpenClaw ${BASE_RELEASE}`;

export const BASE_RULES: ReleaseRules = {
  ...rulesFor(BASE_RELEASE),
  harnessName: NAME,
  version: DOCUMENTED_RELEASE,
};

/** For OpenClaw's own code, to which the fork's version numbers mean nothing. */
export const baseLaunch = (launch: Launch): Launch => ({ ...launch, version: BASE_RELEASE });
