import type { Host } from '../../../base/files/host';
import { realPathOf, relativePath } from '../../../base/files/paths';
import { byCodePoint } from '../../../base/text/order';
import { generated, textOf } from '../../../base/text/traced';
import type { Section } from '../../../model/assembly';
import { filePart, joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, textSection } from '../../../toolkit/sections';
import { DEVELOPER_MESSAGE, type Sizes } from '../builtins';
import type { Skill, Skills } from './load';
import { SCOPES, type Root } from './search';

export const CATALOGUE = 'Skills';
export const ROOTS_HEADING = '### Skill roots';
export const ENTRIES_HEADING = '### Available skills';

/** Codex's own text before and after the list. */
export interface Frame {
  readonly head: Section;
  readonly guide?: Section;
}

/** A line of the list, and what it is sorted by. */
export interface Entry {
  readonly root: Root;
  readonly name: string;
  readonly path: string;
  readonly part: Section | PromptFragment;
}

const inListOrder = (a: Entry, b: Entry): number =>
  SCOPES.indexOf(a.root.scope) - SCOPES.indexOf(b.root.scope) ||
  byCodePoint(a.name, b.name) ||
  byCodePoint(a.path, b.path);

export const estimatedFrame = ({ skillsGuide }: Sizes): Frame => ({
  head: builtinSection(DEVELOPER_MESSAGE, 'About skills', 55, {
    opening: '<skills_instructions>\n',
  }),
  guide:
    skillsGuide === undefined
      ? undefined
      : builtinSection(DEVELOPER_MESSAGE, 'How to use skills', skillsGuide),
});

export const estimatedEntries = ({ roots }: Skills): Entry[] =>
  roots
    .filter(({ scope }) => scope === 'Bundled')
    .map((root) => {
      const part = builtinSection(DEVELOPER_MESSAGE, 'Bundled skills', 65);
      return { root, name: '', path: root.folder, part };
    });

export function framed(
  { head, guide }: Frame,
  table: string,
  lines: readonly Section[],
): Section[] {
  const rest = [
    textSection(DEVELOPER_MESSAGE, 'Skill roots', table),
    ...lines,
    ...(guide ? [guide] : []),
    textSection(DEVELOPER_MESSAGE, 'End of the skills', '</skills_instructions>', {
      isMarker: true,
    }),
  ];
  return [head, ...rest.map((section) => ({ ...section, joiner: '\n' }))];
}

function entryOf(host: Host, roots: readonly Root[], { path, source, root, name }: Skill): Entry {
  const short = `r${roots.indexOf(root)}/${relativePath(host, root.folder, path)}`;
  const body = [...generated('- '), ...name, ...generated(`: (file: ${short})`)];
  const use = { path, source, title: textOf(name), notes: [`${root.scope} skill`] };
  const part = filePart(DEVELOPER_MESSAGE, { ...use, role: 'listed' }, body, {
    catalogue: CATALOGUE,
  });
  return { root, name: textOf(name), path, part };
}

/** Each skill is one line, with its name and its path from a numbered root. */
export function listSkills(
  host: Host,
  { roots, listed }: Skills,
  frame: Frame,
  installed: readonly Entry[],
): PromptFragment | undefined {
  if (roots.length === 0) return undefined;
  const entries = [...installed, ...listed.map((skill) => entryOf(host, roots, skill))];
  const { sections, uses } = joinParts(entries.sort(inListOrder).map(({ part }) => part));
  const rows = roots.map(
    ({ folder }, index) =>
      `- \`r${index}\` = \`${realPathOf(host, folder).replaceAll(host.path.sep, '/')}\``,
  );
  const table = [ROOTS_HEADING, ...rows, ENTRIES_HEADING].join('\n');
  return { sections: framed(frame, table, sections), uses };
}
