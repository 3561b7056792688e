import { realPathOf, relativePath } from '../../../files/paths';
import type { Host } from '../../../host';
import type { Section, TextSection } from '../../../model';
import { generated, textOf } from '../../../text/traced';
import type { Loaded } from '../files';
import { builtin, DEVELOPER_MESSAGE, fileSection } from '../layout';
import type { Sizes } from '../models';
import type { Skill, Skills } from './load';
import { SCOPES } from './search';

const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

const inListOrder = (a: Skill, b: Skill): number =>
  SCOPES.indexOf(a.root.scope) - SCOPES.indexOf(b.root.scope) ||
  byBytes(textOf(a.name), textOf(b.name)) ||
  byBytes(a.path, b.path);

const lines = (title: string, text: string): TextSection => ({
  kind: 'text',
  zone: 'stable',
  message: DEVELOPER_MESSAGE,
  title,
  opening: '',
  text,
  closing: '',
});

/** Each skill is one line, with its name and its path from a numbered root. */
export function listSkills(
  host: Host,
  { roots, listed }: Skills,
  { skillsGuide }: Sizes,
): { loaded: Loaded[]; sections: Section[] } {
  if (roots.length === 0) return { loaded: [], sections: [] };
  const loaded = listed.toSorted(inListOrder).map(({ path, source, root, name }): Loaded => {
    const short = `r${roots.indexOf(root)}/${relativePath(host, root.folder, path)}`;
    const body = [...generated('- '), ...name, ...generated(`: (file: ${short})`)];
    return { path, source, body, skillName: textOf(name), notes: [`${root.scope} skill`] };
  });
  const table = roots.map(
    ({ folder }, index) =>
      `- \`r${index}\` = \`${realPathOf(host, folder).replaceAll(host.path.sep, '/')}\``,
  );
  const rest: Section[] = [
    lines('Skill roots', ['### Skill roots', ...table, '### Available skills'].join('\n')),
    ...(roots.some(({ scope }) => scope === 'Bundled') ? [builtin('Bundled skills', 65)] : []),
    ...loaded.map((skill) => ({
      ...fileSection(skill),
      message: DEVELOPER_MESSAGE,
      catalogue: 'Skills',
    })),
    ...(skillsGuide === undefined ? [] : [builtin('How to use skills', skillsGuide)]),
    { ...lines('End of the skills', '</skills_instructions>'), isMarker: true },
  ];
  const head = { ...builtin('About skills', 55), opening: '<skills_instructions>\n' };
  return { loaded, sections: [head, ...rest.map((section) => ({ ...section, joiner: '\n' }))] };
}
