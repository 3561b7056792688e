// Mirrors how @google/gemini-cli loads GEMINI.md and skills, and lays out its first request.
// Evidence: the requests of release 0.72.0, run headless on Linux, and its published source.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces, isSign } from './detect';
import { discover } from './discover';
import { hooks } from './hooks';
import { DOT_FOLDER, MEMORY_NAME, NAME, RELEASE } from './locations';
import { OPTIONS } from './options';

export const geminiCli: Harness = {
  id: 'gemini-cli',
  name: NAME,
  releases: [RELEASE],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: OPTIONS,
  signs: [MEMORY_NAME, DOT_FOLDER],
  isSign,
  skillPlaces:
    '.gemini/skills and .agents/skills, in the working folder and in your home folder, and in its extensions',
  isInstructionFile: (name) => name === MEMORY_NAME,
  findWorkspaces,
  discover,
  hooks,
};
