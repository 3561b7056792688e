// Mirrors how @anthropic-ai/claude-code loads CLAUDE.md, rules and imports, lists skills and subagents,
// and lays out its request.
// Evidence: the requests and hook events of release 2.1.358, run headless on Linux. Its source is
// closed, so managed files follow its documentation.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { hooks } from './hooks';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE, NAME, OWN_FOLDER, RELEASE } from './locations';
import { OPTIONS } from './options';
import { DEFAULT_SUBAGENT } from './subagents/built-in';

export const claudeCode: Harness = {
  id: 'claude-code',
  name: NAME,
  releases: [RELEASE],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main', 'subagent'],
  defaultSubagent: DEFAULT_SUBAGENT,
  options: OPTIONS,
  signs: [MAIN_FILE, LOCAL_FILE, OWN_FOLDER],
  skillPlaces:
    ".claude/skills, from the working folder up to the repository's root, and in your home folder",
  isInstructionFile: (name) => [MAIN_FILE, LOCAL_FILE, AGENTS_FILE].includes(name),
  findWorkspaces,
  discover,
  hooks,
};
