import { lostSpans } from '../input-file';
import type { Subject } from '../inspect';
import type { Budget, InputFile, Zone } from '../model';
import { isSectionOf, sentSpans } from '../prompt';
import { remember } from '../text/remember';
import { clipTo, lengthOf, textAt, totalLength, trimSpan, type Span } from '../text/spans';
import { countOf, formatNumber, percent } from '../text/wording';
import { sum, tokensOf } from '../tokens';

/** How big a part of a file is, and how much of it the model gets. */
export interface Size {
  readonly characters: number;
  /** Of the text as written. */
  readonly tokens: number;
  readonly sentTokens: number;
  readonly reach: 'all' | 'part' | 'none';
}

const spansOf = remember((subject: Subject) =>
  remember((file: InputFile) => ({
    sent: sentSpans(subject.assembly, file.path),
    lost: lostSpans(file),
  })),
);

export function sizeOfSpan(subject: Subject, file: InputFile, wide: Span): Size {
  const { count } = tokensOf(subject);
  const text = file.source?.text ?? '';
  const span = trimSpan(text, wide);
  const spans = spansOf(subject)(file);
  const sent = clipTo(spans.sent, span);
  const sentTokens = count(sent.map((each) => textAt(text, each)).join(''));
  const isShort =
    file.role === 'listed'
      ? totalLength(sent) < lengthOf(span)
      : clipTo(spans.lost, span).length > 0;
  const reach = sent.length === 0 ? 'none' : isShort ? 'part' : 'all';
  const tokens = reach === 'all' ? sentTokens : count(textAt(text, span));
  return { characters: lengthOf(span), tokens, sentTokens, reach };
}

/** What the model gets for the file, markers included and the wrapper not. */
export const sentTokensOf = (subject: Subject, { path }: InputFile): number =>
  sum(
    subject.assembly.sections
      .filter((section) => isSectionOf(section, path))
      .map((section) => tokensOf(subject).of(section)),
  );

/** The part of the file that lies in that zone, lost text included. */
export function extentIn({ assembly }: Subject, file: InputFile, zone: Zone): Span {
  const end = file.source?.text.length ?? 0;
  const { origin } = assembly.boundary;
  if (origin?.path !== file.path) return { start: 0, end };
  return zone === 'stable' ? { start: 0, end: origin.span.start } : { start: origin.span.end, end };
}

export const zonesOf = ({ assembly }: Subject, { path }: InputFile): Zone[] =>
  assembly.sections.filter((section) => isSectionOf(section, path)).map(({ zone }) => zone);

/** "5,000 of 20,000 characters (25%)". */
export const describeBudget = ({ used, limit }: Budget): string =>
  `${formatNumber(used)} of ${countOf(limit.value, limit.unit)} (${percent(used, limit.value)})`;

/** Why none of the file is sent, as a clause; `undefined` when some is. */
export function whyNotSent({ status, exclusion, cutBy }: InputFile): string | undefined {
  if (status === 'dropped') return `the ${cutBy?.name ?? 'shared'} limit is spent before it loads`;
  return exclusion?.reason;
}
