import { displayPath } from '../../files/paths';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { mergedConfig, soleRelease } from '../../provenance';
import { assemble, type Inputs } from './assemble';
import { clockFixes } from './checks/clock-fixes';
import { earlyClockFindings } from './checks/early-clock';
import { correctName, unknownVariables } from './checks/unknown-variable';
import { RELEASE } from './identity';
import { readMemory } from './memory/blocks';
import { strayMemory } from './memory/strays';
import { readPreamble } from './preamble';
import { resolvePrompts } from './prompts/resolve';
import { strayPrompts } from './prompts/strays';
import { launchVariables } from './prompts/variables';
import { readSetUp } from './set-up';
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
  const setUp = readSetUp(host, folder, launch);
  const findings = [...setUp.findings];
  const preamble = readPreamble(host, setUp);
  const memory = readMemory(host, setUp, findings);
  const resolutions = resolvePrompts(host, setUp);
  const loaded = Object.values(memory).flatMap(({ drafts }) => drafts);
  const inputs: Inputs = {
    setUp,
    preamble: preamble.sections,
    memory,
    resolutions,
    variables: launchVariables(host, setUp, folderStructure(host, setUp)),
    strayPrompts: strayPrompts(host, setUp, resolutions, findings),
    strayMemory: strayMemory(host, setUp, { loaded, seen: preamble.files }),
  };
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(setUp.settings.paths.toReversed(), (path) =>
      displayPath(host, setUp.cwd, path),
    ),
    facts: [
      { label: 'Provider', value: setUp.provider },
      { label: 'Model', value: setUp.model },
      { label: 'Working folder', value: setUp.cwd },
      { label: 'Prompts folder', value: setUp.prompts },
    ],
    findings,
    caching: { ...CACHING, model: setUp.model },
    adjustableLimits: [],
    assemble: (session) => assemble(inputs, session),
    check: (subject) => [...unknownVariables(subject), ...earlyClockFindings(subject)],
    cures(subject, finding) {
      if (finding.code === 'unknown-variable') return correctName(subject, finding);
      return finding.code === 'volatile-in-stable' ? clockFixes(subject, resolutions, finding) : [];
    },
  };
}
