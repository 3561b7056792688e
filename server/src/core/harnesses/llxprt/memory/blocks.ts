import { isWithin } from '../../../base/files/paths';
import { readText } from '../../../base/files/read-text';
import type { FileSection } from '../../../model/assembly';
import { byDesign, fault } from '../../../model/input-file';
import { mentionFinder, withoutImports } from '../../../toolkit/imports';
import type { PromptFragment } from '../../../toolkit/input-files';
import { fileSection, trimmed } from '../../../toolkit/sections';
import { contextWrapper, type Wrapper } from '../../gemini-cli/forks';
import { expandFlat, expandTree } from '../../gemini-cli/imports/expand';
import { Importer } from '../../gemini-cli/imports/importer';
import { MENTION } from '../../gemini-cli/imports/mentions';
import type { LaunchState } from '../launch';
import { projectRootOf } from '../locations';
import { NAME } from '../stock/built-ins';
import { codeRegions } from './code-regions';
import { findMemory, type MemoryPaths } from './search';

interface Blocks extends PromptFragment {
  readonly sections: readonly FileSection[];
}

export type MemoryBlocks = Readonly<Record<keyof MemoryPaths, Blocks>>;

const mentionsIn = mentionFinder(MENTION, codeRegions);

function wrapperOf({ host, cwd, settings }: LaunchState, path: string, isCore: boolean): Wrapper {
  if (isCore && settings.isEager) {
    const label = path.startsWith(host.home) ? `~${path.slice(host.home.length)}` : path;
    return {
      opening: `--- Core System Memory from: ${label} ---\n`,
      closing: '\n--- End of Core System Memory ---',
    };
  }
  return contextWrapper(host.path.relative(cwd, path));
}

function blockOf(importer: Importer, state: LaunchState, path: string, isCore: boolean): Blocks {
  const { host } = state;
  const source = readText(host, path);
  if (!source || 'error' in source) {
    return { sections: [], uses: [{ path, exclusion: fault(source?.error ?? 'it is missing') }] };
  }

  const expand = state.settings.isFlat ? expandFlat : expandTree;
  const file = { path, source };
  const expansion = isCore ? withoutImports(file) : expand(importer, file);
  const body = trimmed(expansion.body);
  if (body.length === 0) {
    return { sections: [], uses: [{ ...file, exclusion: byDesign('it is blank') }] };
  }

  const scope = isWithin(host, state.config, path) ? 'global' : 'workspace';
  const notes = [`${scope} ${isCore ? 'core memory' : 'memory'}`];
  return {
    sections: [fileSection('stable', path, body, wrapperOf(state, path, isCore))],
    uses: expansion.visits.map((visit) => (visit.parent ? visit : { ...visit, notes })),
  };
}

export function readMemory(state: LaunchState): MemoryBlocks {
  const { host, findings } = state;
  const paths = findMemory(state);
  const importer = new Importer(host, {
    name: NAME,
    mentionsIn,
    rootOf: (folder) => projectRootOf(host, folder),
    resolvesLinks: false,
  });
  const read = (place: keyof MemoryPaths): Blocks => {
    const blocks = paths[place].map((path) => blockOf(importer, state, path, place === 'core'));
    return {
      sections: blocks.flatMap(({ sections }) => sections),
      uses: blocks.flatMap(({ uses }) => uses),
    };
  };
  const memory = { early: read('early'), core: read('core'), late: read('late') };
  const visits = [...memory.early.uses, ...memory.late.uses].flatMap(({ path, source, links }) =>
    source && links ? { path, source, links } : [],
  );
  findings.push(...importer.findingsIn(state.cwd, visits));
  return memory;
}
