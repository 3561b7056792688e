import { lostSpans, omitted } from '../model/input-file';
import type { ResolvedPrompt } from '../contract/harness';
import type { Budget, InputFile, Zone } from '../model/assembly';
import { type Unit, measure } from '../base/text/measure';
import { boundaryIn, sentSpans, contributionsOf } from '../model/queries';
import { memoize } from '../base/memoize';
import { clipTo, lengthOf, textAt, totalLength, trimSpan, type Span } from '../base/text/spans';
import { textOf } from '../base/text/traced';
import { countOf, formatNumber, percent } from '../base/text/wording';
import { sum } from '../base/sum';
import { tokensOf } from '../analysis/tokens';

/** How big a part of a file is, and how much of it the model gets. */
export interface Size {
  /** In `unitOf` its file. */
  readonly length: number;
  /** Of the text as written. */
  readonly tokens: number;
  readonly sentTokens: number;
  readonly reach: 'all' | 'part' | 'none';
  /** Whether a limit is to blame, rather than a rule such as the removal of comments. */
  readonly isCut: boolean;
}

export const ZONE_NAMES: Readonly<Record<Zone, string>> = {
  stable: 'Stable',
  volatile: 'Volatile',
  unknown: 'Prompt',
};

export const unitOf = ({ budget }: InputFile): Unit => budget?.limit.unit ?? 'characters';

const spansOf = memoize((prompt: ResolvedPrompt) =>
  memoize((file: InputFile) => ({
    sent: sentSpans(prompt.assembly, file.path),
    lost: lostSpans(file),
    cut: omitted(file, 'limit'),
  })),
);

export function sizeOfSpan(prompt: ResolvedPrompt, file: InputFile, wide: Span): Size {
  const { count } = tokensOf(prompt);
  const text = file.source?.text ?? '';
  const span = trimSpan(text, wide);
  const spans = spansOf(prompt)(file);
  const sent = clipTo(spans.sent, span);
  const sentTokens = count(sent.map((each) => textAt(text, each)).join(''));
  const isShort =
    file.role === 'listed'
      ? totalLength(sent) < lengthOf(span)
      : clipTo(spans.lost, span).length > 0;
  const reach = sent.length === 0 ? 'none' : isShort ? 'part' : 'all';
  const tokens = reach === 'all' ? sentTokens : count(textAt(text, span));
  return {
    length: measure(textAt(text, span), unitOf(file)),
    tokens,
    sentTokens,
    reach,
    isCut: clipTo(spans.cut, span).length > 0,
  };
}

/** What the model gets for the file: with its markers and imports, and without the wrapper. */
export function sentTokensOf(prompt: ResolvedPrompt, { path }: InputFile): number {
  const { of, count } = tokensOf(prompt);
  return sum(
    contributionsOf(prompt.assembly, path).map(({ section, pieces }) =>
      section.path === path ? of(section) : count(textOf(pieces)),
    ),
  );
}

/** The part of the file that lies in that zone, lost text included. */
export function extentIn({ assembly }: ResolvedPrompt, file: InputFile, zone: Zone): Span {
  const end = file.source?.text.length ?? 0;
  const origin = boundaryIn(assembly, file.path);
  if (!origin) return { start: 0, end };
  return zone === 'stable' ? { start: 0, end: origin.span.start } : { start: origin.span.end, end };
}

export const zonesOf = ({ assembly }: ResolvedPrompt, { path }: InputFile): Zone[] => [
  ...new Set(contributionsOf(assembly, path).map(({ section }) => section.zone)),
];

/** "5,000 of 20,000 characters (25%)". */
export const describeBudget = ({ used, limit }: Budget): string =>
  `${formatNumber(used)} of ${countOf(limit.value, limit.unit)} (${percent(used, limit.value)})`;

/** The names that a harness's hook gives, which scripts get as they are. */
const LOAD_REASONS: Readonly<Record<string, string>> = {
  session_start: '',
  include: '',
  path_glob_match: 'for a matching file',
  nested_traversal: 'from a subfolder',
};

export const plainNotes = (notes: readonly string[] = []): string[] =>
  notes.map((note) => (Object.hasOwn(LOAD_REASONS, note) ? LOAD_REASONS[note] : note) || []).flat();

/** "38% cut". */
export const describeCut = (file: InputFile): string =>
  file.role === 'listed'
    ? 'description cut'
    : `${percent(totalLength(omitted(file, 'limit')), file.source?.text.length ?? 0)} cut`;

/** Why none of the file is sent, as a clause; `undefined` when some is. */
export function whyNotSent({ status, exclusion, cutBy }: InputFile): string | undefined {
  if (status === 'dropped') return `the ${cutBy?.name ?? 'shared'} limit is spent before it loads`;
  return exclusion?.reason;
}
