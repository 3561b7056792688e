import type { Host } from '../../base/files/host';
import { once } from '../../base/memoize';
import { listOf } from '../../base/text/wording';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { secretsInOptions } from '../../analysis/rules/secret-in-prompt';
import { discoveryContext } from '../../toolkit/context';
import {
  docsFolderFor,
  factsOf,
  mergedConfig,
  soleRelease,
  workingFolderName,
} from '../../toolkit/summaries';
import { assemble } from './assemble';
import { readAutoMemory } from './auto-memory';
import { findCandidates } from './candidates';
import { capturesOf } from './capture';
import { loadCatalogues } from './catalogues';
import { quickFixes } from './fixes';
import { resolveLaunch } from './launch';
import { loadInstructions } from './load';
import { CHAIN_NAMES, RELEASE } from './locations';
import { resolveOutputStyle } from './output-style';
import { DEFAULT_SUBAGENT } from './subagents/built-in';
import { chooseSubagent } from './subagents/load';
import { modelOf, sessionOf } from './subagents/session';

const CACHING: Caching = {
  cost: 'Claude Code reads its files once, at the start of a conversation, so a change costs only the next conversation its cached start.',
  isMild: true,
  zones: {
    stable:
      'The same from one conversation to the next in this folder. The files follow the last cache mark of the system prompt, and the next mark comes after the parts that vary.',
    volatile: 'Differs between conversations. Within one, it is cached like the rest.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const candidates = findCandidates(context);
  const instructions = loadInstructions(context, candidates.files);
  const memory = readAutoMemory(context);
  const style = resolveOutputStyle(context);
  const catalogues = loadCatalogues(context);
  const inputs = { candidates, instructions, memory, style, catalogues };
  const subagent = chooseSubagent(catalogues.subagents, launch.agent ?? DEFAULT_SUBAGENT);
  const inSubagent = { ...context, model: modelOf(subagent) ?? context.model };
  const main = assemble(context, inputs);
  const delegated = once(() =>
    assemble(inSubagent, inputs, sessionOf(context, subagent, catalogues.skills)),
  );

  const { model } = launch.agent === undefined ? context : inSubagent;
  const { cwd, sources, reads, settings, findings, shown } = context;
  return {
    release: soleRelease(RELEASE, launch),
    agents:
      launch.agent === undefined
        ? undefined
        : { active: subagent.name, all: catalogues.subagents.all.map(({ name }) => name) },
    config: mergedConfig(settings.paths, shown),
    facts: factsOf({
      'Working folder': workingFolderName(context),
      Model: model,
      'Setting sources': sources.join(', ') || 'none',
      'Output style': style.name,
      'Files read': listOf(reads.map(shown), 3) || undefined,
    }),
    findings,
    model,
    caching: CACHING,
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: CHAIN_NAMES },
    onDemandFolder: (file) =>
      file.scope === 'memory' ? host.path.dirname(file.path) : docsFolderFor(context, file),
    assemble: (session) => (session === 'subagent' ? delegated() : main),
    captures: capturesOf(context, inputs, (session) =>
      session === 'subagent' ? delegated() : main,
    ),
    check: secretsInOptions,
    quickFixes: (prompt, finding) => quickFixes(prompt, finding, instructions.shadowed),
  };
}
