// For a harness whose markup is not known: its own text is what lies between the known pieces.
import type { ReadFailure } from '../files/read-text';
import type {
  Assembly,
  BuiltinSection,
  FileSection,
  Section,
  SessionKind,
  TextSection,
} from '../model';
import { wrappedText } from '../prompt';
import type { Captured, CaptureSupport, Fitting } from './model';
import { capturedText, formerAssembly, formerFile } from './sections';

const CAVEAT =
  "Built-in text is what the capture has between the pieces that are known. If a file's first or last lines were deleted since, they are taken for built-in text, and anything added around a file is not shown.";

/** A piece that has changed is found by its first and last lines, so either end may be unknown. */
interface Match {
  readonly section: FileSection | TextSection;
  readonly start?: number;
  readonly end?: number;
}

/** Where `lines` stands as whole lines. */
function findLines(text: string, lines: string, from: number): number | undefined {
  const at = lines.trim() ? `\n${text}\n`.indexOf(`\n${lines}\n`, from) : -1;
  return at === -1 ? undefined : at;
}

function matchOf(text: string, section: Match['section'], from: number): Match {
  const known = wrappedText(section).replace(/^\n+|\n+$/g, '');
  const whole = findLines(text, known, from);
  if (whole !== undefined) return { section, start: whole, end: whole + known.length };
  const lines = known.split('\n');
  const [first = '', last = ''] = [lines[0], lines.at(-1)];
  const start = findLines(text, first, from);
  const at = findLines(text, last, start ?? from);
  return { section, start, end: at === undefined ? undefined : at + last.length };
}

function matchAll(text: string, sections: readonly Section[]): Map<Section, Match> {
  const matches = new Map<Section, Match>();
  let from = 0;
  for (const section of sections) {
    if (section.kind === 'builtin') continue;
    const match = matchOf(text, section, from);
    matches.set(section, match);
    from = match.end ?? match.start ?? from;
  }
  return matches;
}

/** Neighbouring built-in sections get one text, as nothing says where one of them ends. */
function fillGaps(text: string, { sections }: Assembly, matches: Map<Section, Match>): Section[] {
  const filled: Section[] = [];
  let gap: BuiltinSection[] = [];
  let from: number | undefined = 0;
  function closeGap(to: number | undefined): void {
    const [first] = gap;
    if (!first) return;
    const title = gap.length > 1 ? `${first.title} … ${gap.at(-1)?.title}` : first.title;
    const found = from === undefined || to === undefined ? undefined : text.slice(from, to);
    if (found === undefined) filled.push(...gap);
    else if (found.trim()) filled.push(capturedText(first.zone, title, found.trim()));
    gap = [];
  }
  for (const section of sections) {
    if (section.kind === 'builtin') {
      gap.push(section);
      continue;
    }
    closeGap(matches.get(section)?.start);
    filled.push(section);
    from = matches.get(section)?.end;
  }
  closeGap(text.length);
  return filled;
}

/** Every character of the text, with the files that were found whole or by both ends. */
function formerSections(text: string, today: Assembly, matches: Iterable<Match>): Section[] {
  const sections: Section[] = [];
  const zone = today.sections[0]?.zone ?? 'unknown';
  let from = 0;
  function joinerUpTo(to: number): string {
    const between = text.slice(from, to);
    if (sections.length > 0 && to < text.length && !between.trim()) return between;
    if (between) sections.push({ ...capturedText(zone, 'Other text', between), joiner: '' });
    return '';
  }
  for (const { section, start, end } of matches) {
    if (start === undefined || end === undefined) continue;
    const place = { zone, joiner: joinerUpTo(start), opening: '', closing: '' };
    const then = text.slice(start, (from = end));
    sections.push(
      section.kind === 'file'
        ? formerFile({ ...place, path: section.path }, then)
        : { ...section, ...place, text: then },
    );
  }
  joinerUpTo(text.length);
  return sections;
}

function align({ blocks }: Captured, today: Assembly): Fitting | ReadFailure {
  const text = blocks.join(today.separator);
  const matches = matchAll(text, today.sections);
  const isFound = ({ start, end }: Match): boolean => (start ?? end) !== undefined;
  if (matches.size > 0 && ![...matches.values()].some(isFound)) {
    return { error: "none of today's text is in it, so the built-in text cannot be told apart" };
  }
  const sections = fillGaps(text, today, matches);
  const reason = 'the text beside some built-in sections has changed, so those cannot be found';
  return {
    misfits: sections.some(({ kind }) => kind === 'builtin') ? [{ of: 'workspace', reason }] : [],
    withTodaysFiles: () => ({ ...today, sections, caveats: [...today.caveats, CAVEAT] }),
    asCaptured: () =>
      formerAssembly(today, { sections: formerSections(text, today, matches.values()) }),
  };
}

export const howToSaveRequest = (harnessName: string): string =>
  `Save the body of a request that ${harnessName} sends, or its system prompt as text, and choose that file as the capture.`;

export const byAlignment = (
  harnessName: string,
  assemble: (session: SessionKind) => Assembly,
): CaptureSupport => ({
  howTo: howToSaveRequest(harnessName),
  fit: (captured, session) => align(captured, assemble(session)),
});
