import type { Harness } from '../../harness';
import { SESSION_KINDS } from '../../model';
import { discover } from './discover';
import { OPTIONS } from './options';
import { CHECKED_RELEASES, intendedName, VERSION_PATTERN } from './releases';
import { toolsMigration } from './upgrade-notice';
import { findWorkspaces } from './workspaces';

export const openclaw: Harness = {
  id: 'openclaw',
  name: 'OpenClaw',
  releases: CHECKED_RELEASES,
  versionPattern: VERSION_PATTERN,
  sessions: SESSION_KINDS,
  options: OPTIONS,
  isInstructionFile: (name) => intendedName(name) !== undefined,
  findWorkspaces,
  discover,
  migrationOf: toolsMigration,
};
