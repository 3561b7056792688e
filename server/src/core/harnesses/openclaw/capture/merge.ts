// Puts today's files into a captured prompt, with the built-in text that comes and goes with them.
import { marker } from '../../../analysis/captures/sections';
import type { Assembly, FileSection, Section, TextSection } from '../../../model/assembly';
import { builtinSection } from '../../../toolkit/sections';
import { BOUNDARY_LINE, splitAtBoundary } from '../boundary';
import type { FileName, ReleaseRules } from '../releases';
import type { Entry } from './head';
import type { ParsedCapture } from './parse';
import { headWithSkills } from './skills';

const PENDING = 'Bootstrap Pending';
const CONDITIONAL = [PENDING, 'Bootstrap Context Notice', 'Project Context'];
/** The files that get a line of their own under "Project Context". */
const INTRODUCED: Readonly<Record<ReleaseRules['line'], readonly FileName[]>> = {
  '2026.7': ['SOUL.md', 'MEMORY.md'],
  '2026.8': ['SOUL.md', 'MEMORY.md', 'USER.md'],
};
const INTRODUCTION = /^([A-Z]+\.md): /;
const INTRODUCTION_TOKENS = 20;

export type Arranged = Pick<Assembly, 'sections'> & Required<Pick<Assembly, 'boundary'>>;

const titleOf = (section: Section): string => (section.kind === 'file' ? '' : section.title);
const named = (title: string) => (section: Section) => titleOf(section) === title;

/** Puts sections that the capture lacks ahead of the first one that follows them today. */
function inserted(
  head: Section[],
  added: readonly Section[],
  today: readonly Section[],
): Section[] {
  const later = today.slice(today.indexOf(added.at(-1) as Section) + 1).map(titleOf);
  const at = head.findIndex((section) => section.kind !== 'file' && later.includes(section.title));
  return head.toSpliced(at === -1 ? head.length : at, 0, ...added);
}

function withConditionals(head: Section[], today: readonly Section[]): Section[] {
  return CONDITIONAL.reduceRight((sections, title) => {
    const wanted = today.find(named(title));
    if (!wanted) return sections.filter((section) => !named(title)(section));
    return sections.some(named(title)) ? sections : inserted(sections, [wanted], today);
  }, head);
}

function introducing(
  context: TextSection,
  files: readonly FileSection[],
  rules: ReleaseRules,
): Section[] {
  const isSent = (name: string): boolean =>
    files.some(({ path }) => path.split(/[\\/]/).at(-1) === name);
  const lines = context.text.split('\n');
  const names = lines.map((line) => INTRODUCTION.exec(line)?.[1]);
  const text = lines.filter((_, index) => !names[index] || isSent(names[index])).join('\n');
  const unknown = (names.some(Boolean) ? INTRODUCED[rules.line] : [])
    .filter((name) => isSent(name) && !names.includes(name))
    .map((name) => builtinSection('stable', `A line about ${name}`, INTRODUCTION_TOKENS));
  return [{ ...context, text }, ...unknown];
}

/** The whole prompt in order, split where the harness would split it. */
export function arrange(
  { afterFiles, seam }: ParsedCapture,
  stable: readonly Section[],
  [first, ...volatile]: readonly Section[],
): Arranged {
  const above = [...stable, ...afterFiles];
  const below = first ? [first, ...volatile] : [];
  const split = splitAtBoundary([...above, ...below]);
  const { boundary } = split;
  let { sections } = split;
  if (boundary.origin && first) {
    // The harness's own line is then left in the volatile block, as text.
    const isFirst = sections.at(-below.length - 1)?.zone === 'stable';
    const own = { ...marker('volatile', BOUNDARY_LINE), joiner: isFirst ? '\n' : '\n\n' };
    sections = [
      ...sections.slice(0, -below.length),
      own,
      { ...first, joiner: '\n\n' },
      ...volatile,
    ];
  }
  const at = sections.findLastIndex(({ zone }) => zone === 'stable') + 1;
  return { sections: sections.toSpliced(at, 0, ...seam.stable, ...seam.volatile), boundary };
}

export interface MergeInputs {
  readonly parts: ParsedCapture;
  readonly rules: ReleaseRules;
  readonly bundled: readonly Entry[];
  readonly timeZone?: string;
}

function headOf({ parts: { head }, bundled }: MergeInputs, today: readonly Section[]): Section[] {
  const skills = today.filter(
    (section): section is FileSection => section.kind === 'file' && !!section.catalogue,
  );
  if (head.entries) return headWithSkills(head, 'stable', bundled, skills);
  const introduction = head.before.some(named('Skills')) ? [] : today.filter(named('Skills'));
  return skills.length > 0
    ? inserted([...head.before], [...introduction, ...skills], today)
    : [...head.before];
}

/** `today` is the prompt with placeholders, before any split. */
export function mergeIntoCapture(inputs: MergeInputs, today: readonly Section[]): Arranged {
  const { parts, rules, timeZone } = inputs;
  const filesIn = (zone: Section['zone']): FileSection[] =>
    today.flatMap((each) =>
      each.kind === 'file' && !each.catalogue && each.zone === zone ? each : [],
    );
  const [stableFiles, volatileFiles] = [filesIn('stable'), filesIn('volatile')];
  const captured = headOf(inputs, today);
  const isSetupCompleted = captured.some(named(PENDING)) && !today.some(named(PENDING));

  const updated = (section: Section): Section[] => {
    if (section.kind !== 'text') return [section];
    const { title, text } = section;
    if (title === 'Project Context') return introducing(section, stableFiles, rules);
    if (title === 'Workspace' && isSetupCompleted) {
      return [{ ...section, text: text.replace(/\nReminder: .*/, '') }];
    }
    const statesZone =
      timeZone && (title === 'Current Date & Time' || title === 'Temporal Context');
    return statesZone
      ? [{ ...section, text: text.replace(/(?<=^Time zone: ).*/m, () => timeZone) }]
      : [section];
  };
  const head = withConditionals(captured, today).flatMap(updated);
  const introduction =
    parts.dynamicIntroduction.length > 0
      ? parts.dynamicIntroduction
      : today.filter(named('Dynamic Project Context'));
  const dynamic = volatileFiles.length > 0 ? [...introduction, ...volatileFiles] : [];
  return arrange(parts, [...head, ...stableFiles], [...dynamic, ...parts.tail.flatMap(updated)]);
}
