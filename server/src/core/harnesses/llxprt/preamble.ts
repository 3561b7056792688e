import { displayPath } from '../../files/paths';
import type { Host } from '../../host';
import type { Section } from '../../model';
import { collatorOf, formatMoment } from './locale';
import type { SetUp } from './set-up';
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
export function readPreamble(host: Host, setUp: SetUp): Preamble {
  const { cwd, includeDirectories, env } = setUp;
  const rules = {
    budget: TREE_BUDGET,
    collator: collatorOf(env),
    ignores: ignoresOf(host, setUp, true),
  };
  const trees = [cwd, ...includeDirectories].map((folder) => ({
    title: folder === cwd ? 'Folder tree' : `Folder tree of ${displayPath(host, cwd, folder)}`,
    ...folderTree(host, folder, rules),
  }));
  const opening: Section = {
    kind: 'builtin',
    zone: 'stable',
    title: 'Preamble',
    estimatedTokens: trees.some(({ isAbridged }) => isAbridged) ? TOKENS.abridged : TOKENS.whole,
    variant: `${formatMoment(env, 'date', host.now)}, ${host.platform}`,
    note: "holds today's date",
  };
  const listings = trees.map(({ title, lines }): Section => {
    return {
      kind: 'text',
      zone: 'stable',
      title,
      opening: '',
      text: lines.join('\n'),
      closing: '',
    };
  });
  return { sections: [opening, ...listings], files: trees.flatMap(({ files }) => files) };
}
