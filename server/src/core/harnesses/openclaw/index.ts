// Mirrors how OpenClaw's built-in agent runtime builds its system prompt. The evidence is the
// requests that releases 2026.5.28, 2026.7.35 and 2026.9.6 sent on Linux; the rules of other
// releases were read in their code or their manual.
import type { Harness } from '../../contract/harness';
import { SESSION_KINDS } from '../../model/assembly';
import { discover } from './discover';
import { hooks } from './hooks';
import { OPTIONS } from './options';
import { CHECKED_RELEASES, intendedName, VERSION_PATTERN } from './releases';
import { toolsMigration } from './upgrade-notice';
import { findWorkspaces } from './detect';

export const openclaw: Harness = {
  id: 'openclaw',
  name: 'OpenClaw',
  releases: CHECKED_RELEASES,
  versionPattern: VERSION_PATTERN,
  sessions: SESSION_KINDS,
  options: OPTIONS,
  isAssistant: true,
  skillPlaces:
    "the workspace's skills and .agents/skills, ~/.agents/skills, ~/.openclaw/skills and skills.load.extraDirs",
  isInstructionFile: (name) => intendedName(name) !== undefined,
  findWorkspaces,
  discover,
  hooks,
  migrationOf: toolsMigration,
};
