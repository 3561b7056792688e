import type { Harness } from '../../harness';
import { discover } from './discover';
import { DOT_FOLDER, MEMORY_NAME, NAME, RELEASE } from './identity';
import { OPTIONS } from './options';
import { findWorkspaces } from './workspaces';

export const geminiCli: Harness = {
  id: 'gemini-cli',
  name: NAME,
  releases: [RELEASE],
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  signs: [MEMORY_NAME, DOT_FOLDER],
  isInstructionFile: (name) => name === MEMORY_NAME,
  findWorkspaces,
  discover,
};
