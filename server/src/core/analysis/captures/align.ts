// For a harness whose markup is not known: its own text is what lies between the known pieces.
import type { ReadFailure } from '../../base/files/read-text';
import type { Assembly, BuiltinSection, Section, SessionKind } from '../../model/assembly';
import { runTitle } from '../../model/render';
import { blocksOf, findLines, knownText, type CapturedBlock } from './blocks';
import { formerPrompt } from './former';
import type { Captured, CaptureSupport, CaptureMatch } from '../../model/capture';
import { capturedText } from './sections';

const CAVEAT =
  'Built-in text is what the capture has around your text. A file, or its first or last lines, deleted since the capture is taken for built-in text.';
const NOT_FOUND = 'the text beside some built-in sections has changed, so those cannot be found';

/** A piece that has changed is found by its first and last lines, so either end may be unknown. */
function locate(text: string, known: string, from: number): { start?: number; end?: number } {
  const whole = findLines(text, known, from);
  if (whole !== undefined) return { start: whole, end: whole + known.length };
  const lines = known.split('\n');
  const [first = '', last = ''] = [lines[0], lines.at(-1)];
  const start = findLines(text, first, from);
  const at = findLines(text, last, start ?? from);
  return { start, end: at === undefined ? undefined : at + last.length };
}

/** Neighbouring built-in sections get one text, as nothing says where one of them ends. */
function filledGap(gap: readonly BuiltinSection[], found: string | undefined): readonly Section[] {
  const [first] = gap;
  if (!first || found === undefined || first.zone !== gap.at(-1)?.zone) return gap;
  // The indentation of its first line is part of the text.
  const text = found.replace(/^\s*\n|^\s+/, '').trimEnd();
  const section = capturedText(first.zone, runTitle(gap), text);
  return section.text ? [{ ...section, joiner: first.joiner }] : [];
}

function fill({ text, sections }: CapturedBlock): { sections: Section[]; isRecognised: boolean } {
  const filled: Section[] = [];
  let gap: BuiltinSection[] = [];
  let gapStart: number | undefined = 0;
  let reached: number | undefined;
  function closeGap(end: number | undefined): void {
    const isBounded = gapStart !== undefined && end !== undefined;
    filled.push(...filledGap(gap, isBounded ? text.slice(gapStart, end) : undefined));
    gap = [];
  }
  for (const section of sections) {
    if (section.kind === 'builtin') {
      gap.push(section);
      continue;
    }
    const { start, end } = locate(text, knownText(section), reached ?? 0);
    closeGap(start);
    filled.push(section);
    gapStart = end;
    reached = end ?? start ?? reached;
  }
  closeGap(text.length);
  return { sections: filled, isRecognised: reached !== undefined };
}

function align(captured: Captured, today: Assembly): CaptureMatch | ReadFailure {
  const blocks = blocksOf(captured, today).map(fill);
  if (!blocks.some(({ isRecognised }) => isRecognised)) {
    return { error: "none of today's text is in it, so the built-in text cannot be told apart" };
  }
  const sections = blocks.flatMap((block) => block.sections);
  const filled = { ...today, sections, caveats: [...today.caveats, CAVEAT] };
  const isPartial = sections.some(({ kind }) => kind === 'builtin');
  return {
    mismatches: isPartial ? [{ of: 'workspace', reason: NOT_FOUND }] : [],
    withTodaysFiles: () => filled,
    asCaptured: () => formerPrompt(captured, filled),
  };
}

export const byAlignment = (
  harnessName: string,
  assemble: (session: SessionKind) => Assembly,
): CaptureSupport => ({
  howTo: `Save the body of a request that ${harnessName} sends, or its system prompt as text, and choose that file as the capture.`,
  fit: (captured, session) => align(captured, assemble(session)),
});
