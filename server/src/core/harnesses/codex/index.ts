import type { Harness } from '../../harness';
import { discover } from './discover';
import { NAME, RELEASE } from './identity';
import { FOLDER_NAME, OVERRIDE_NAME, OWN_NAMES } from './locations';
import { OPTIONS } from './options';
import { findWorkspaces } from './workspaces';

export const codex: Harness = {
  id: 'codex',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  signs: [FOLDER_NAME, OVERRIDE_NAME],
  isInstructionFile: (name) => OWN_NAMES.includes(name),
  findWorkspaces,
  discover,
};
