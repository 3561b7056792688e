// Finds text that may change often. Each line is read by itself (`forms.ts`), and then weighed by
// where it stands. The few facts that this takes of Markdown need no parser.
import { memoize } from '../../base/memoize';
import { inSegments, type Closure } from '../../base/syntax/markdown/incremental';
import type { SourceText } from '../../base/text/source';
import { overlapsAny, shifted, textAt, totalLength, type Span } from '../../base/text/spans';
import { formOf, type Confidence, type Form } from './forms';
import { pattern } from './patterns';
import { DATE, shapeOf, TIME, withoutValues } from './shape';
import { LATEST, LOG, RULE, SAMPLE, STATUS } from './words';

export interface VolatileText extends Form {
  /** One line: the flagged one, or the heading of `unit`. */
  readonly span: Span;
  /** The log or status section that changes as a whole. */
  readonly unit?: Span;
}

interface Line extends Span {
  readonly text: string;
  /** It follows words such as "For example:". */
  readonly isSample: boolean;
}

/** A heading, if there is one, and the lines up to the next. Code and blank lines are left out. */
type Section = [Line, ...Line[]];

const HEADING = /^#{1,6}[ \t]/;
const FENCE = /^(?:[\s>]|[-*+] |\d{1,3}[.)] ){0,40}(`{3,}(?=[^`]*$)|~{3,})/;
const INDENTED_CODE = /^(?: {4}|\t)\s*(?![-*+] |\d+[.)] )\S/;
const STATUS_TITLE = pattern`^${STATUS}(?: ?\([^()]*\))?:?$`;
const ENTRY = pattern`^[(\[| ]{0,2}(?:[${DATE}${TIME}]|(?:session|run|day) #?\d)`;
const MIN_ENTRIES = 2;

function sectionsIn(whole: string, isRead?: (span: Span) => boolean): Closure & { all: Section[] } {
  const all: Section[] = [];
  let [fence, isSample, isAfterGap, isIndented, previous] = ['', false, false, false, ''];
  for (const { 0: raw, 1: ending = '', index } of whole.matchAll(/[^\r\n]+(?=(\s{0,4}))/g)) {
    const text = raw.trim();
    const marks = FENCE.exec(raw)?.[1];
    const isCode = fence !== '' || marks !== undefined;
    if (marks && !fence) fence = marks;
    else if (marks?.startsWith(fence) && text.endsWith(marks)) fence = '';
    isIndented = (isAfterGap || isIndented) && INDENTED_CODE.test(raw);
    const isHeading = HEADING.test(text);
    const isLed = /[:：][*_]{0,2}$/.test(previous.slice(-3)) && SAMPLE.test(shapeOf(previous));
    isSample = !isHeading && !isCode && (isLed || (isSample && !isAfterGap));
    isAfterGap = !text || /\n[ \t\r]*\n/.test(ending);
    previous = text || previous;
    const start = index + raw.indexOf(text);
    const line = { start, end: start + text.length, text, isSample };
    if (!text || isCode || isIndented || isRead?.(line) === false) continue;
    if (isHeading || !all.at(-1)?.push(line)) all.push([line]);
  }
  return { all, isClosed: fence === '' };
}

const isEntry = ({ text }: Line): boolean => /\d/.test(text) && ENTRY.test(shapeOf(text));

/** Dated lines are as often a timeline or a plan, so it takes the name of a log too. */
function unitKindOf(title: string, body: readonly Line[]): 'log' | 'status' | undefined {
  if (LOG.test(title) && body.filter(isEntry).length >= MIN_ENTRIES) return 'log';
  const isStatus = STATUS_TITLE.test(title) && body[0] && !RULE.test(shapeOf(body[0].text));
  return isStatus ? 'status' : undefined;
}

/** Whether it says "last updated" or "current time". "Updated" may as well date an entry. */
const isRunningStamp = ({ kind, confidence }: Form, line: string): boolean =>
  confidence === 'certain' &&
  (kind === 'clock' || (kind === 'stamp' && LATEST.test(shapeOf(line))));

function confidenceOf(form: Form, { text, isSample }: Line, title: string): Confidence {
  if (isSample) return 'possible';
  if (isRunningStamp(form, text)) return 'certain';
  if (HEADING.test(text) && form.kind !== 'placeholder') return 'possible';
  const isStamp = form.kind === 'stamp' && form.confidence === 'certain';
  return isStamp || !SAMPLE.test(title) ? form.confidence : 'possible';
}

function findIn(section: Section): VolatileText[] {
  const [first, ...body] = section;
  const title = HEADING.test(first.text) ? shapeOf(first.text) : '';
  const kind = title ? unitKindOf(title, body) : undefined;
  const lines = section.flatMap((line): VolatileText | [] => {
    const form = formOf(line.text);
    if (!form) return [];
    const confidence = confidenceOf(form, line, title);
    // An entry is added or dropped, and never rewritten.
    if (confidence !== 'certain' && (kind || isEntry(line))) return [];
    return { kind: form.kind, confidence, span: shifted(line, 0) };
  });
  if (!kind) return lines;
  const unit = { start: first.start, end: (body.at(-1) ?? first).end };
  return [{ kind, confidence: 'likely', span: shifted(first, 0), unit }, ...lines];
}

/** Stamps or ids of one form, several to a file, belong to its entries, and stay as those do. */
function withoutEntryHeads({ text }: SourceText, found: VolatileText[]): VolatileText[] {
  const byForm = new Map<string, VolatileText[]>();
  for (const each of found) {
    const line = each.confidence === 'certain' ? textAt(text, each.span) : '';
    if (!line || each.kind === 'placeholder' || isRunningStamp(each, line)) continue;
    const key = withoutValues(line);
    if (!byForm.get(key)?.push(each)) byForm.set(key, [each]);
  }
  const heads = new Set([...byForm.values()].filter(({ length }) => length > 1).flat());
  return found.filter((each) => !heads.has(each));
}

const segmentsIn = inSegments((text) => {
  const { all, isClosed } = sectionsIn(text);
  return { found: all.flatMap(findIn), isClosed };
});

/** In file order. After a keystroke, only the section that it is in is read again. */
export const volatileTextIn = memoize((source: SourceText): VolatileText[] => {
  const all = segmentsIn(source.text, 0).flatMap(({ start, content }) =>
    content.found.map(({ kind, confidence, span, unit }) => ({
      kind,
      confidence,
      span: shifted(span, start),
      unit: unit && shifted(unit, start),
    })),
  );
  return withoutEntryHeads(source, all);
});

/** Reading up to this much more than is asked for lets a log be found whole. */
const MAX_NEEDLESS = 100_000;

/** What touches those merged spans. Of a file that is mostly cut, the rest is only searched for fences. */
export function volatileTextWithin(source: SourceText, spans: readonly Span[]): VolatileText[] {
  const isRead = (span: Span): boolean => overlapsAny(spans, span);
  return source.text.length - totalLength(spans) <= MAX_NEEDLESS
    ? volatileTextIn(source).filter(({ span }) => isRead(span))
    : withoutEntryHeads(source, sectionsIn(source.text, isRead).all.flatMap(findIn));
}

/** Whether a line says when something was updated, and so is no title for what follows it. */
export function isOnlyStamp(line: string): boolean {
  const form = formOf(line);
  return form !== undefined && isRunningStamp(form, line);
}
