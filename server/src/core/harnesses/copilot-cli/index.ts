// Mirrors how @github/copilot loads instruction files, rules, skills and agents, and lays out its request.
// Evidence: the requests of release 1.0.102, run headless on Linux with a custom model provider.
// Its source is closed. Copilot Chat in VS Code shares its file names, and few of its rules.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { AGENTS_FILE, NAME, OWN_FILE, RELEASE } from './locations';
import { OPTIONS } from './options';
import { DEFAULT_SUBAGENT } from './session';

export const copilotCli: Harness = {
  id: 'copilot-cli',
  name: NAME,
  releases: [RELEASE],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main', 'subagent'],
  defaultSubagent: DEFAULT_SUBAGENT,
  options: OPTIONS,
  skillPlaces:
    '.github/skills, .agents/skills and .claude/skills from the working folder up, ~/.copilot/skills and ~/.agents/skills',
  isInstructionFile: (name) => [OWN_FILE, AGENTS_FILE].includes(name),
  findWorkspaces,
  discover,
};
