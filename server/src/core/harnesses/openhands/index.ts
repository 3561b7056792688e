import type { Harness } from '../../harness';
import { discover } from './discover';
import { NAME, RELEASE } from './identity';
import { OPTIONS } from './options';
import { rootNameOf } from './skills/skill';
import { findWorkspaces } from './workspaces';

export const openhands: Harness = {
  id: 'openhands',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  isInstructionFile: (name) => rootNameOf(name) !== undefined,
  findWorkspaces,
  discover,
};
