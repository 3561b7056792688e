// Mirrors how @openai/codex picks and cuts AGENTS.md, lists skills and lays out its request.
// Evidence: the requests of release 0.177.3, run as `codex exec` on Linux, and an older revision
// of its published source.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { hooks } from './hooks';
import { FOLDER_NAME, NAME, OVERRIDE_NAME, OWN_NAMES, RELEASE } from './locations';
import { OPTIONS } from './options';

export const codex: Harness = {
  id: 'codex',
  name: NAME,
  releases: [RELEASE],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: OPTIONS,
  signs: [FOLDER_NAME, OVERRIDE_NAME],
  impliedBy: ['AGENTS.md'],
  skillPlaces:
    ".agents/skills and .codex/skills, from the working folder up to the repository's root, and in your home folder",
  isInstructionFile: (name) => OWN_NAMES.includes(name),
  findWorkspaces,
  discover,
  hooks,
};
