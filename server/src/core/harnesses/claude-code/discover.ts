import { displayPath } from '../../files/paths';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import type { Assembly } from '../../model';
import { mergedConfig, soleRelease } from '../../provenance';
import { secretsInOptions } from '../../rules/secret-in-prompt';
import { listOf } from '../../text/wording';
import { MEMORY_NOTE, readAutoMemory } from './auto-memory';
import { BOUNDARY, DEFAULT_MODEL, layoutFor } from './builtins';
import { findCandidates } from './candidates';
import { caveatsFor } from './caveats';
import type { Context } from './context';
import { cures } from './cures';
import { RELEASE } from './identity';
import { inputFilesOf } from './input-files';
import { invocationOf } from './invocation';
import { loadInstructions } from './load';
import { CHAIN_NAMES } from './locations';
import { resolveOutputStyle } from './output-style';
import { layOutRequest } from './request';
import { readSettings } from './settings';
import { strayFiles } from './stray-files';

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
  const invocation = invocationOf(host, folder, launch);
  const settings = readSettings(host, invocation);
  const shown = (path: string): string => displayPath(host, folder, path);
  const context: Context = {
    host,
    invocation,
    settings,
    isExploring: launch.isExploring === true,
    shown,
  };
  const model = invocation.model ?? settings.model ?? DEFAULT_MODEL;
  const layout = layoutFor(model);

  const candidates = findCandidates(host, invocation);
  const instructions = loadInstructions(context, candidates.files);
  const memory = readAutoMemory(context);
  const style = resolveOutputStyle(context);
  const request = layOutRequest(context, { layout, instructions, memory, style });

  const sent = request.sections.filter((section) => 'source' in section);
  const unsent = [instructions, memory, style].flatMap((step) => step.unsent);
  const strays = strayFiles(context, candidates, [...sent, ...unsent]);
  const assembly: Assembly = {
    sections: request.sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: inputFilesOf(context, sent, [...unsent, ...strays]),
    pools: [],
    estimatedToolTokens: invocation.isBare ? undefined : layout.tools,
    caveats: caveatsFor(context, instructions, layout, model),
  };

  const { cwd, sources, reads } = invocation;
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settings.paths, shown),
    facts: [
      { label: 'Working folder', value: displayPath(host, host.path.dirname(folder), cwd) },
      { label: 'Model', value: model },
      { label: 'Setting sources', value: sources.join(', ') || 'none' },
      { label: 'Output style', value: style.name },
      ...(reads.length > 0 ? [{ label: 'Files read', value: listOf(reads.map(shown), 3) }] : []),
    ],
    findings: [invocation, settings, candidates, instructions, memory, style, request].flatMap(
      ({ findings }) => findings,
    ),
    caching: { ...CACHING, model },
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: CHAIN_NAMES },
    // User and local files are private, so their text is not offered a place in the repository.
    onDemandFolder({ path, notes }) {
      if (notes?.includes(MEMORY_NOTE)) return host.path.dirname(path);
      return notes?.includes('Project') ? host.path.join(folder, 'docs') : undefined;
    },
    assemble: () => assembly,
    check: secretsInOptions,
    cures: (subject, finding) => cures(subject, finding, instructions.shadowed),
  };
}
