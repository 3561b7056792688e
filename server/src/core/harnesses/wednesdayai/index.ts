// Models the system prompt of WednesdayAI, a fork of OpenClaw 2026.3.2. Nothing of it was run. The
// evidence is its documentation for 0.4.9 (ExpansionX/WednesdayAI-docs at 8f71337c) and, where that
// is silent, the fork base's published source.
import type { Harness } from '../../contract/harness';
import { SESSION_KINDS } from '../../model/assembly';
import { intendedName } from '../openclaw/releases';
import { discover } from './discover';
import { DOCUMENTED_RELEASE, NAME } from './fork-base';
import { OPTIONS } from './options';
import { findWorkspaces } from './detect';

export const wednesdayai: Harness = {
  id: 'wednesdayai',
  name: NAME,
  releases: [DOCUMENTED_RELEASE],
  reservation: 'modelled from documentation',
  versionPattern: /^v?\d{1,3}\.\d+(\.\d+)?([-+][\w.+-]+)?$/,
  sessions: SESSION_KINDS,
  options: OPTIONS,
  isAssistant: true,
  forkOf: 'openclaw',
  skillPlaces:
    "the workspace's skills and .agents/skills, ~/.agents/skills, its state folder's skills and skills.load.extraDirs",
  isInstructionFile: (name) => intendedName(name) !== undefined,
  findWorkspaces,
  discover,
};
