// Mirrors how the OpenHands SDK 1.43.1 builds its system message. The evidence is its published
// source (OpenHands/software-agent-sdk at 611629e6), run on Linux up to the first user message.
import type { Harness } from '../../contract/harness';
import { NAME, RELEASE } from './builtins';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { rootNameOf } from './locations';
import { OPTIONS } from './options';

export const openhands: Harness = {
  id: 'openhands',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  skillPlaces:
    ".agents/skills, .openhands/skills and .openhands/microagents, in the working folder, the repository's root and your home folder",
  isInstructionFile: (name) => rootNameOf(name) !== undefined,
  findWorkspaces,
  discover,
};
