import { displayPath, isWithin } from '../../../files/paths';
import { readText } from '../../../files/read-text';
import type { Finding } from '../../../finding';
import type { Host } from '../../../host';
import type { FileSection } from '../../../model';
import { fromSource } from '../../../text/traced';
import type { Draft, Part } from '../../../drafts';
import { contextWrapper, trimmed, type Wrapper } from '../../gemini-cli/entry';
import {
  expandFlat,
  expandTree,
  type Expansion,
  type Visit,
} from '../../gemini-cli/imports/expand';
import { Importer, type Opened } from '../../gemini-cli/imports/importer';
import { mentionFinder } from '../../gemini-cli/imports/mentions';
import { NAME } from '../identity';
import { projectRootOf } from '../locations';
import type { SetUp } from '../set-up';
import { codeRegions } from './code-regions';
import { findMemory, type MemoryPaths } from './search';

interface Blocks extends Part {
  readonly sections: readonly FileSection[];
}

export type Memory = Readonly<Record<keyof MemoryPaths, Blocks>>;

const withoutImports = (file: Opened): Expansion => ({
  body: fromSource(file.source.text, { start: 0, end: file.source.text.length }),
  visits: [{ ...file, links: [] }],
});

const mentionsIn = mentionFinder(codeRegions);

function wrapperOf(host: Host, { cwd, settings }: SetUp, path: string, isCore: boolean): Wrapper {
  if (isCore && settings.isEager) {
    const label = path.startsWith(host.home) ? `~${path.slice(host.home.length)}` : path;
    return {
      opening: `--- Core System Memory from: ${label} ---\n`,
      closing: '\n--- End of Core System Memory ---',
    };
  }
  return contextWrapper(host.path.relative(cwd, path));
}

function blockOf(importer: Importer, setUp: SetUp, path: string, isCore: boolean): Blocks {
  const { host } = importer;
  const identity = (of: string): Draft => ({
    path: of,
    title: displayPath(host, setUp.cwd, of),
    role: 'instructions',
  });
  const source = readText(host, path);
  if (!source || 'error' in source) {
    const exclusion = { reason: source?.error ?? 'it is missing', isFault: true };
    return { sections: [], drafts: [{ ...identity(path), exclusion }] };
  }

  const expand = setUp.settings.isFlat ? expandFlat : expandTree;
  const file = { path, source };
  const expansion = isCore ? withoutImports(file) : expand(importer, file);
  const body = trimmed(expansion.body);
  if (body.length === 0) {
    const exclusion = { reason: 'it is blank', isFault: false };
    return { sections: [], drafts: [{ ...identity(path), source, exclusion }] };
  }

  const scope = isWithin(host, setUp.config, path) ? 'global' : 'workspace';
  const draftOf = (visit: Visit): Draft => ({
    ...identity(visit.path),
    ...visit,
    notes: visit.parent ? undefined : [`${scope} ${isCore ? 'core memory' : 'memory'}`],
    causes: isCore ? [] : mentionsIn(visit.source).map(({ span }) => ({ span, reason: 'markup' })),
  });
  const wrapper = wrapperOf(host, setUp, path, isCore);
  return {
    sections: [{ kind: 'file', zone: 'stable', path, body, ...wrapper }],
    drafts: expansion.visits.map(draftOf),
  };
}

export function readMemory(host: Host, setUp: SetUp, findings: Finding[]): Memory {
  const paths = findMemory(host, setUp, findings);
  const importer = new Importer(host, {
    name: NAME,
    mentionsIn,
    rootOf: (folder) => projectRootOf(host, folder),
    resolvesLinks: false,
  });
  const read = (place: keyof MemoryPaths): Blocks => {
    const blocks = paths[place].map((path) => blockOf(importer, setUp, path, place === 'core'));
    return {
      sections: blocks.flatMap(({ sections }) => sections),
      drafts: blocks.flatMap(({ drafts }) => drafts),
    };
  };
  const memory = { early: read('early'), core: read('core'), late: read('late') };
  findings.push(...importer.findings);
  return memory;
}
