import type { Host } from '../../../base/files/host';
import { realPathOf, relativePath } from '../../../base/files/paths';
import { generated, textOf } from '../../../base/text/traced';
import { filePart, joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, textSection } from '../../../toolkit/sections';
import { DEVELOPER_MESSAGE, type Sizes } from '../builtins';
import type { Skill, Skills } from './load';
import { SCOPES } from './search';

const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

const inListOrder = (a: Skill, b: Skill): number =>
  SCOPES.indexOf(a.root.scope) - SCOPES.indexOf(b.root.scope) ||
  byBytes(textOf(a.name), textOf(b.name)) ||
  byBytes(a.path, b.path);

/** Each skill is one line, with its name and its path from a numbered root. */
export function listSkills(
  host: Host,
  { roots, listed }: Skills,
  { skillsGuide }: Sizes,
): PromptFragment | undefined {
  if (roots.length === 0) return undefined;
  const lines = listed.toSorted(inListOrder).map(({ path, source, root, name }) => {
    const short = `r${roots.indexOf(root)}/${relativePath(host, root.folder, path)}`;
    const body = [...generated('- '), ...name, ...generated(`: (file: ${short})`)];
    const use = { path, source, title: textOf(name), notes: [`${root.scope} skill`] };
    return filePart(DEVELOPER_MESSAGE, { ...use, role: 'listed' }, body, { catalogue: 'Skills' });
  });
  const table = roots.map(
    ({ folder }, index) =>
      `- \`r${index}\` = \`${realPathOf(host, folder).replaceAll(host.path.sep, '/')}\``,
  );
  const { sections, uses } = joinParts([
    textSection(
      DEVELOPER_MESSAGE,
      'Skill roots',
      ['### Skill roots', ...table, '### Available skills'].join('\n'),
    ),
    roots.some(({ scope }) => scope === 'Bundled') &&
      builtinSection(DEVELOPER_MESSAGE, 'Bundled skills', 65),
    ...lines,
    skillsGuide !== undefined &&
      builtinSection(DEVELOPER_MESSAGE, 'How to use skills', skillsGuide),
    textSection(DEVELOPER_MESSAGE, 'End of the skills', '</skills_instructions>', {
      isMarker: true,
    }),
  ]);
  const head = builtinSection(DEVELOPER_MESSAGE, 'About skills', 55, {
    opening: '<skills_instructions>\n',
  });
  return { sections: [head, ...sections.map((section) => ({ ...section, joiner: '\n' }))], uses };
}
