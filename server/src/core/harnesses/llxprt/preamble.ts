import type { Section } from '../../model/assembly';
import { builtinSection, textSection } from '../../toolkit/sections';
import type { LaunchState } from './launch';
import { collatorOf, formatDate } from './locale';
import { folderTree } from './tree/folder-tree';
import { ignoresOf } from './tree/ignores';

const TREE_BUDGET = 200;
const TOKENS = { whole: 77, abridged: 101 };

export interface Preamble {
  readonly sections: readonly Section[];
  /** The files that its trees show. */
  readonly files: readonly string[];
}

/** The fixed opening, which holds the date, and then a tree of each workspace folder. */
export function readPreamble(state: LaunchState): Preamble {
  const { host, shown, cwd, includeDirectories, env } = state;
  const rules = {
    budget: TREE_BUDGET,
    collator: collatorOf(env),
    ignores: ignoresOf(state, true),
  };
  const trees = [cwd, ...includeDirectories].map((folder) => ({
    title: folder === cwd ? 'Folder tree' : `Folder tree of ${shown(folder)}`,
    ...folderTree(host, folder, rules),
  }));
  const tokens = trees.some(({ isAbridged }) => isAbridged) ? TOKENS.abridged : TOKENS.whole;
  const opening = builtinSection('stable', 'Preamble', tokens, {
    variant: `${formatDate(env, 'date', host.now)}, ${host.platform}`,
    note: "holds today's date",
  });
  const listings = trees.map(({ title, lines }) => textSection('stable', title, lines.join('\n')));
  return { sections: [opening, ...listings], files: trees.flatMap(({ files }) => files) };
}
