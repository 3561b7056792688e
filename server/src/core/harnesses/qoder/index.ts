import type { Harness } from '../../harness';
import { discover } from './discover';
import { NAME, RELEASE } from './identity';
import { DEFAULT_FILE_NAME, localName } from './locations';
import { OPTIONS } from './options';
import { findWorkspaces } from './workspaces';

export const qoder: Harness = {
  id: 'qoder',
  name: NAME,
  releases: [RELEASE],
  reservation: 'load order only',
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  isInstructionFile: (name) => [DEFAULT_FILE_NAME, localName(DEFAULT_FILE_NAME)].includes(name),
  findWorkspaces,
  discover,
};
