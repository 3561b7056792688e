import { matchSpans, textAt, type Span } from '../../../base/text/spans';
import { fromSource, generated, textOf, type Traced } from '../../../base/text/traced';
import type { Budget, Limit } from '../../../model/assembly';
import { inlinePlaceholder } from '../../../toolkit/sections';
import { NAME } from '../builtins';
import { codePoints, readSpan, splitLines, stripSpan } from '../python-text';
import type { Skill, Written } from './skill';

const LIMIT: Limit = {
  value: 1024,
  unit: 'code points',
  source: "fixed in OpenHands, for a skill's description",
};
const CLIP = { opening: '<response clipped><NOTE>', proseLength: 116, closing: '.</NOTE>' };
/** The vendor's request for missing inputs, which follows a blank line. */
const REQUEST_LENGTH = 131;

export interface Description {
  /** Not yet stripped or escaped. */
  readonly text: Traced;
  readonly budget?: Budget;
  readonly lost?: Span;
}

/** Where a YAML value's own characters are: inside its quotes, or below its `|` or `>`. */
function contentOf(text: string, span: Span): Span {
  const written = textAt(text, span);
  if (/^["']/.test(written)) return { start: span.start + 1, end: span.end - 1 };
  return { start: span.start + (/^[|>].*/.exec(written)?.[0].length ?? 0), end: span.end };
}

/** A value that is written verbatim maps onto the file one to one; any other is derived from it. */
export function traceValue(text: string, { text: value, span }: Written): Traced {
  const index = textAt(text, span).indexOf(value);
  if (index === -1) return [{ kind: 'derived', text: value, from: span }];
  return fromSource(text, { start: span.start + index, end: span.start + index + value.length });
}

/** Folding changes only white space, so counting the other characters finds the cut in the file. */
function locateCut(text: string, content: Span, head: string, tail: string): Span {
  const marks = matchSpans(textAt(text, content), /\S/g);
  const count = (part: string): number => part.replace(/\s/g, '').length;
  const start = content.start + (marks[count(head) - 1]?.end ?? 0);
  const next = marks[marks.length - count(tail)];
  return { start, end: Math.max(start, next ? content.start + next.start : content.end) };
}

function written({ source: { text }, path }: Skill, description: Written): Description {
  const budget = { used: codePoints(description.text), limit: LIMIT };
  if (budget.used <= LIMIT.value) return { text: traceValue(text, description), budget };

  const shownPath = /^[A-Za-z]:\\/.test(path) ? path.replaceAll('\\', '/') : path;
  const noticeLength = CLIP.proseLength + codePoints(CLIP.opening + shownPath + CLIP.closing);
  const room = Math.max(0, LIMIT.value - noticeLength);
  const characters = Array.from(description.text);
  const head = characters.slice(0, Math.ceil(room / 2)).join('');
  const tail = characters.slice(characters.length - Math.floor(room / 2)).join('');
  const content = contentOf(text, description.span);
  const lost = locateCut(text, content, head, tail);
  // White space at the cut is sent, so each side is looked for with that much to spare.
  const headEnd = lost.start + head.length - head.trimEnd().length;
  const tailStart = Math.max(headEnd, lost.end - (tail.length - tail.trimStart().length));
  return {
    text: [
      ...traceValue(text, { text: head, span: { start: content.start, end: headEnd } }),
      ...generated(
        CLIP.opening + inlinePlaceholder(NAME, 'Clip notice', 25) + shownPath + CLIP.closing,
      ),
      ...traceValue(text, { text: tail, span: { start: tailStart, end: content.end } }),
    ],
    budget,
    lost,
  };
}

/** The body's first line of prose, and how much follows it. */
function firstLine({ source, body, name, asksForInputs }: Skill): Description {
  const { text } = source;
  const isAsking = asksForInputs && body.start < body.end;
  const line = splitLines(text, body).find((each) =>
    /^[^#]/.test(textAt(text, stripSpan(text, each))),
  );
  if (!line)
    return { text: generated(isAsking ? inlinePlaceholder(NAME, 'Request for inputs') : '') };

  const { start, end } = stripSpan(text, line);
  const kept = Array.from(text.slice(start, Math.min(end, start + 2 * LIMIT.value)))
    .slice(0, LIMIT.value)
    .join('');
  const rest =
    codePoints(text.slice(start + kept.length, end)) +
    codePoints(textOf(readSpan(source, { start: line.end, end: body.end }))) +
    (isAsking ? REQUEST_LENGTH : 0);
  const marker = `... [${rest} characters truncated. Call invoke_skill(name="${name}") to load the full skill]`;
  return {
    text: [
      ...fromSource(text, { start, end: start + kept.length }),
      ...generated(rest > 0 ? marker : ''),
    ],
  };
}

export function describeSkill(skill: Skill): Description {
  if (skill.description?.text) return written(skill, skill.description);
  if (skill.form !== 'command') return firstLine(skill);
  return { text: generated(skill.name.replace(/^([^:]*):(.*)$/, 'Command $2 from $1')) };
}
