import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';

export const copilotCli: Harness = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  releases: [],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: {},
  isInstructionFile: () => false,
  findWorkspaces: () => [],
  discover() {
    throw new Error('Copilot CLI is not mirrored.');
  },
};
