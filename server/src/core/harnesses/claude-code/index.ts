import type { Harness } from '../../harness';
import { discover } from './discover';
import { NAME, RELEASE } from './identity';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE, OWN_FOLDER } from './locations';
import { OPTIONS } from './options';
import { findWorkspaces } from './workspaces';

export const claudeCode: Harness = {
  id: 'claude-code',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  signs: [MAIN_FILE, LOCAL_FILE, OWN_FOLDER],
  isInstructionFile: (name) => [MAIN_FILE, LOCAL_FILE, AGENTS_FILE].includes(name),
  findWorkspaces,
  discover,
};
