// Mirrors how LLxprt Code 0.11.0 builds its system prompt. The evidence is its published source
// (vybestack/llxprt-code at f80a695f), whose assembly code was run on Linux, without the rest of
// the CLI or a request to a provider.
import type { Harness } from '../../contract/harness';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { findWorkspaces } from './detect';
import { discover } from './discover';
import { CORE_MEMORY } from './memory/search';
import { OPTIONS } from './options';
import { DEFAULT_MEMORY_NAME } from './settings';
import { NAME, RELEASE } from './stock/built-ins';

export const llxprt: Harness = {
  id: 'llxprt',
  name: NAME,
  releases: [RELEASE],
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main', 'subagent'],
  options: OPTIONS,
  isInstructionFile: (name) => name === DEFAULT_MEMORY_NAME || name === CORE_MEMORY,
  findWorkspaces,
  discover,
};
