import type { Harness } from '../../harness';
import { discover } from './discover';
import { NAME, RELEASE } from './identity';
import { CORE_MEMORY } from './memory/search';
import { OPTIONS } from './options';
import { DEFAULT_MEMORY_NAME } from './settings';
import { findWorkspaces } from './workspaces';

export const llxprt: Harness = {
  id: 'llxprt',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main', 'subagent'],
  options: OPTIONS,
  isInstructionFile: (name) => name === DEFAULT_MEMORY_NAME || name === CORE_MEMORY,
  findWorkspaces,
  discover,
};
