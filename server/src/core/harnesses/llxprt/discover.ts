import type { Host } from '../../base/files/host';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { importFixes } from '../../toolkit/import-fixes';
import { factsOf, mergedConfig, soleRelease } from '../../toolkit/summaries';
import { assemble, type Inputs } from './assemble';
import { earlyClockFindings } from './checks/early-clock';
import { correctName, unknownVariables } from './checks/unknown-variable';
import { clockFixes } from './fixes';
import { NO_MODEL, readLaunch } from './launch';
import { readMemory } from './memory/blocks';
import { unreadMemory } from './memory/unread-files';
import { readPreamble } from './preamble';
import { resolvePrompts } from './prompts/resolve';
import { unreadPrompts } from './prompts/unread-files';
import { launchVariables } from './prompts/variables';
import { RELEASE } from './stock/built-ins';
import { folderStructure } from './tree/folder-structure';

const CACHING: Caching = {
  cost: 'LLxprt Code reads the file at launch, so a change costs nothing within a chat, and the next launch shares less of its prompt with the last.',
  isMild: true,
  zones: {
    stable:
      'The whole prompt is one cached block, which holds still within a chat. Between launches it is the same only up to the first change: the date, the folder tree, an edit or the launch time.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const state = readLaunch(host, folder, launch);

  const preamble = readPreamble(state);
  const memory = readMemory(state);
  const resolutions = resolvePrompts(state);
  const loaded = Object.values(memory).flatMap(({ uses }) => uses);
  const inputs: Inputs = {
    state,
    preamble: preamble.sections,
    memory,
    resolutions,
    variables: launchVariables(state, folderStructure(state)),
    unreadPrompts: unreadPrompts(state, resolutions),
    unreadMemory: unreadMemory(state, loaded, preamble.files),
  };
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(state.settings.paths, state.shown),
    facts: factsOf({
      Provider: state.provider,
      Model: state.model,
      'Working folder': state.cwd,
      'Prompts folder': state.prompts,
    }),
    findings: state.findings,
    model: state.model === NO_MODEL ? undefined : state.model,
    caching: CACHING,
    adjustableLimits: [],
    assemble: (session) => assemble(inputs, session),
    check: (prompt) => [...unknownVariables(prompt), ...earlyClockFindings(prompt)],
    quickFixes(prompt, finding) {
      if (finding.code === 'broken-import') return importFixes(prompt, finding);
      if (finding.code === 'unknown-variable') return correctName(prompt, finding);
      return finding.code === 'volatile-in-stable' ? clockFixes(prompt, resolutions, finding) : [];
    },
  };
}
