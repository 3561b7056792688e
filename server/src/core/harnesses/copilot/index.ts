import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';

export const copilot: Harness = {
  id: 'copilot',
  name: 'Copilot Chat',
  releases: [],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: {},
  isInstructionFile: () => false,
  findWorkspaces: () => [],
  discover() {
    throw new Error('Copilot Chat is not mirrored.');
  },
};
