// The wrappers around instruction files, in the system prompt and after a view.
import { relativePath } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { generated } from '../../base/text/traced';
import type { FileSection } from '../../model/assembly';
import { joinParts, type PromptFragment } from '../../toolkit/input-files';
import { describePatterns } from '../../toolkit/rule-folders';
import {
  builtinSection,
  fileSection,
  inlinePlaceholder,
  type Placement,
} from '../../toolkit/sections';
import { catalogueEntry, tracedValue } from '../../toolkit/skills-list';
import { escapedXml } from '../../toolkit/xml';
import { inAnyCase } from './candidates';
import type { LaunchContext } from './launch';
import type { Instructions, LoadedFile } from './load';
import { AGENTS_FILE, NAME, TITLES } from './locations';
import { ruleHeaderOf } from './rule-header';

const FOLDER_NOTE = inlinePlaceholder(NAME, TITLES.folderNote, 4);
const FROM = inlinePlaceholder(NAME, 'reminder lead', 4);
const APPLY = inlinePlaceholder(NAME, 'reminder request', 8);

const escaped = (text: string): string => text.replace(/[\\|]/g, '\\$&');
const cell = (text: string): string =>
  escaped(text)
    .replace(/\r\n?|\n/g, ' ')
    .trim();

const partOf = (
  place: Placement,
  { path, scope, visits, body }: LoadedFile,
  details?: Partial<FileSection>,
): PromptFragment => ({
  sections: [{ ...fileSection(place, path, body), ...details }],
  uses: visits.map((visit) => ({ ...visit, scope })),
});

function ruleRow(rule: LoadedFile): PromptFragment {
  const { patternSpan, description } = ruleHeaderOf(rule.source);
  const patterns = escaped(rule.patterns.join(', '));
  const body = [
    ...generated('| '),
    ...tracedValue({ text: patterns, span: patternSpan }),
    ...generated(` | '${cell(rule.label)}' | `),
    ...(description ? tracedValue(description, cell(description.text)) : []),
    ...generated(' |'),
  ];
  const notes = [
    `loads when the agent views a file that matches ${describePatterns(rule.patterns)}`,
  ];
  const details = { catalogue: 'Scoped rules', joiner: '\n', notes, isScoped: true };
  return catalogueEntry('stable', rule, body, details);
}

function folderRows(context: LaunchContext): PromptFragment[] {
  const { host, root, extraFolders, disabledBy } = context;
  return (disabledBy ? [] : extraFolders).flatMap((folder) => {
    const path = inAnyCase(context, folder, AGENTS_FILE);
    const source = path && readIfPossible(host, path);
    if (!source || folder === root) return [];
    const [way, label] = [folder, path].map((each) => cell(relativePath(host, root, each)));
    const body = generated(`| ${way}/ | '${label}' | ${FOLDER_NOTE}${way}/**/* |`);
    const details = { catalogue: 'Extra folders', joiner: '\n', notes: ['only its path is sent'] };
    return catalogueEntry('stable', { path, source, scope: 'user' }, body, details);
  });
}

const table = (title: string, tokens: number, rows: readonly PromptFragment[]) =>
  rows.length > 0 ? [builtinSection('stable', title, tokens), ...rows] : [];

export function startBlock(context: LaunchContext, { mains, rules }: Instructions): PromptFragment {
  const tagged = { opening: '<custom_instruction>\n', closing: '\n</custom_instruction>' };
  const unscoped = rules.filter(({ patterns }) => patterns.length === 0);
  const tables = [
    ...table(TITLES.folderTable, 110, folderRows(context)),
    ...table(
      TITLES.ruleTable,
      100,
      rules.filter(({ patterns }) => patterns.length > 0).map(ruleRow),
    ),
  ];
  // The rules are joined first, so a lone empty one counts as none.
  const hasRules = tables.length > 0 || unscoped.length > 1 || Boolean(unscoped[0]?.body.length);
  const details = mains.length > 0 && !hasRules ? { joiner: '' } : {};
  const { sections, uses } = joinParts([
    ...mains.map((file) => partOf('stable', file, tagged)),
    ...unscoped.map((rule) => partOf('stable', rule, details)),
    ...tables,
  ]);
  const last = mains.length > 0 && hasRules ? sections.at(-1) : undefined;
  return { uses, sections: last ? sections.with(-1, { ...last, closing: '\n' }) : sections };
}

export const laterBlocks = ({ shown }: LaunchContext, { onView }: Instructions): PromptFragment[] =>
  onView.flatMap(({ view, files }) =>
    files.map((file) =>
      partOf({ zone: 'volatile', message: `user message after viewing ${shown(view)}` }, file, {
        joiner: '',
        opening: `\n<system_reminder>\n${FROM}${file.label}${APPLY}\n\n`,
        body: escapedXml(file.body),
        closing: '\n</system_reminder>',
      }),
    ),
  );
