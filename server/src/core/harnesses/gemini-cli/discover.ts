import { settle } from '../../drafts';
import { displayPath } from '../../files/paths';
import { isOffLimits, subfoldersHolding } from '../../files/project-folders';
import type { Finding } from '../../finding';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import type { Assembly } from '../../model';
import { mergedConfig, soleRelease } from '../../provenance';
import { listOf } from '../../text/wording';
import { cures } from './cures';
import { DOT_FOLDER, NAME, RELEASE } from './identity';
import { BOUNDARY, MOST_TREE_ENTRIES, sectionsOf, SEPARATOR } from './layout';
import { Loader } from './loader';
import { DEFAULT_MARKERS, rootOf } from './locations';
import { loadMemory } from './memory';
import { readSetUp, type SetUp } from './set-up';
import { strayFiles } from './strays';
import { loadSystemFile } from './system-file';

const HEADLESS_TOOL_TOKENS = 1541;

const CACHING: Caching = {
  cost: `${NAME} reads the file at the start of a conversation, so a change costs nothing within one, and the next shares less of its prompt with the last.`,
  isMild: true,
  zones: {
    stable:
      'The system instruction is the same from one conversation to the next in this folder, so the provider can reuse it.',
    volatile:
      'The first user message opens with the date and the folder tree. The files after those hold still within a conversation, and are read afresh on a new day or once a file is added or removed.',
  },
};

function treeEntriesIn(host: Host, folders: readonly string[]): number {
  const queue = [...folders];
  let entries = 0;
  for (const folder of queue) {
    const items = host.files.list(folder);
    entries += items.length;
    if (entries >= MOST_TREE_ENTRIES) return MOST_TREE_ENTRIES;
    for (const { name, kind } of items) {
      if (kind === 'folder' && !isOffLimits(name)) queue.push(host.path.join(folder, name));
    }
  }
  return entries;
}

function assemblyOf(host: Host, launch: Launch, setUp: SetUp, findings: Finding[]): Assembly {
  const { cwd, settings, workspaceFolders, isTrusted } = setUp;
  const loader = new Loader(host, setUp);
  const systemFile = loadSystemFile({ host, launch, setUp }, loader, findings);
  const memory = loadMemory(host, setUp, loader, findings);
  findings.push(...loader.importer.findings);

  const subfolders = workspaceFolders.flatMap((each) =>
    subfoldersHolding(host, each, settings.names),
  );
  const hasProjectText = memory.project.length > 0;
  for (const { path, exclusion } of strayFiles(host, setUp, { subfolders, hasProjectText })) {
    if (!loader.hasMet(path)) loader.exclude(path, exclusion);
  }

  const sections = sectionsOf({
    settings,
    memory,
    systemFile,
    isInRepository: rootOf(host, cwd, DEFAULT_MARKERS) !== undefined,
    treeEntries: treeEntriesIn(host, workspaceFolders),
  });
  return {
    sections,
    separator: SEPARATOR,
    boundary: BOUNDARY,
    files: settle({ sections, drafts: loader.drafts }),
    pools: [],
    estimatedToolTokens: HEADLESS_TOOL_TOKENS,
    caveats: isTrusted
      ? []
      : ['In a folder that it does not trust, a headless run sends nothing at all.'],
  };
}

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const findings: Finding[] = [];
  const setUp = readSetUp(host, folder, launch, findings);
  const assembly = assemblyOf(host, launch, setUp, findings);
  const { cwd, model, reads, settings } = setUp;
  const read = listOf(
    reads.map((path) => displayPath(host, folder, path)),
    3,
  );
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settings.paths.toReversed(), (path) => displayPath(host, folder, path)),
    facts: [
      { label: 'Working folder', value: displayPath(host, host.path.dirname(folder), cwd) },
      ...(model ? [{ label: 'Model', value: model }] : []),
      ...(read ? [{ label: 'Files read', value: read }] : []),
    ],
    findings,
    // Whichever model is picked at run time, it is one of this vendor's.
    caching: { ...CACHING, model: model?.includes('gemini') ? model : 'gemini' },
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: [...settings.names, DOT_FOLDER] },
    // The user's own files are private, so their text is not offered a place in the repository.
    onDemandFolder: ({ notes }) =>
      notes?.includes('project') ? host.path.join(folder, 'docs') : undefined,
    assemble: () => assembly,
    cures,
  };
}
