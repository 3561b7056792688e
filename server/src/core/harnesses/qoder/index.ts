// Mirrors which files @qoder-ai/qodercli and its Agent SDK load, and in what order.
// Evidence: the hook events and debug log of release 1.1.52, run headless on Linux, and its
// documentation. It needs an account to call a model, so no request of its was seen.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { DEFAULT_FILE_NAME, localName, NAME, RELEASE } from './locations';
import { OPTIONS } from './options';

export const qoder: Harness = {
  id: 'qoder',
  name: NAME,
  releases: [RELEASE],
  reservation: 'load order only',
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: OPTIONS,
  isInstructionFile: (name) => [DEFAULT_FILE_NAME, localName(DEFAULT_FILE_NAME)].includes(name),
  findWorkspaces,
  discover,
};
