import type { SourceText } from '../../base/text/source';
import type { ResolvedPrompt } from '../../contract/harness';
import type { FileSection, InputFile, Zone } from '../../model/assembly';
import { importsOf } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { outlineOf, type Heading } from '../../base/syntax/markdown/outline';
import { memoizeText } from '../../base/memoize';
import { contains, FILE_START, indexAfter, type Span } from '../../base/text/spans';
import { textOf } from '../../base/text/traced';
import { abbreviate } from '../../base/syntax/abbreviate';
import { capitalise, countOf, percent } from '../../base/text/wording';
import { isNearLimit } from '../../analysis/rules/near-limit';
import { tokensOf } from '../../analysis/tokens';
import { changesWithin } from '../history-views';
import { describeLanding } from '../landing';
import { describeTokens } from '../figures';
import { MAX_LABEL_LENGTH, sentenceRows, type Row } from '../row';
import {
  describeCut,
  extentIn,
  plainNotes,
  sentTokensOf,
  sizeOfSpan,
  unitOf,
  whyNotSent,
} from '../sizes';
import { fileSummary, shortNameOf } from '../totals';

const MAX_HEADINGS = 500;
const MAX_LINES = 5;
const MAX_HEADINGS_WITH_LINES = 20;
const MAX_LINE_LENGTH = 80;

interface Scope {
  readonly prompt: ResolvedPrompt;
  readonly file: InputFile;
  readonly source: SourceText;
  readonly listsLines: boolean;
}

const shortened = memoizeText(2000, (text) => abbreviate(text.trim(), MAX_LINE_LENGTH));
const labelOf = (text: string): string => shortened(text.slice(0, 10 * MAX_LINE_LENGTH));

const joined = (...facts: (string | false | undefined)[]): string =>
  facts.filter(Boolean).join(' · ');

function partRow(
  { prompt, file, source }: Scope,
  kind: Row['kind'],
  label: string,
  span: Span,
  children?: readonly Row[],
): Row {
  const { tokens, length, reach, isCut } = sizeOfSpan(prompt, file, span);
  const fates = { all: '', part: isCut ? 'partly cut' : '', none: isCut ? 'cut' : 'not sent' };
  const size = describeTokens(prompt, tokens);
  const lines = linesOf(source);
  return {
    children,
    key: label,
    kind,
    // A line of text is its own answer.
    label:
      kind === 'text' || label.length <= MAX_LABEL_LENGTH
        ? label
        : abbreviate(label, MAX_LABEL_LENGTH),
    description: joined(fates[reach], size, changesWithin(prompt, file, span)),
    tooltip: `${label}\n${size}, ${countOf(length, unitOf(file))}`,
    loss: isCut ? (reach === 'none' ? 'all' : 'some') : undefined,
    place: { path: file.path, span: lines.content(lines.lineAt(span.start)) },
  };
}

function lineRows(scope: Scope, body: Span): Row[] {
  if (!scope.listsLines) return [];
  const { blocks } = outlineOf(scope.source);
  const lines = linesOf(scope.source);
  const first = indexAfter(blocks, body.start);
  return blocks
    .slice(first, first + MAX_LINES)
    .filter((block) => contains(body, block))
    .map((block) =>
      partRow(scope, 'text', labelOf(lines.textOf(lines.lineAt(block.start))), block),
    );
}

/** The rows for what lies in `extent`, given all the headings there. */
function outlineRows(scope: Scope, headings: readonly Heading[], extent: Span): Row[] {
  const rows = lineRows(scope, { start: extent.start, end: headings[0]?.start ?? extent.end });
  let covered = extent.start;
  for (const heading of headings) {
    if (heading.start < covered) continue;
    covered = Math.min(heading.end, extent.end);
    const body = { start: heading.bodyStart, end: covered };
    const inner = headings.filter(({ start }) => body.start <= start && start < body.end);
    const label = labelOf(heading.title) || '(no title)';
    const children = outlineRows(scope, inner, body);
    rows.push(partRow(scope, 'heading', label, { start: heading.start, end: covered }, children));
  }
  return rows;
}

function headingRows(prompt: ResolvedPrompt, file: InputFile, zone: Zone): Row[] {
  const { source } = file;
  if (!source || file.role === 'listed') return [];
  const extent = extentIn(prompt, file, zone);
  const headings = outlineOf(source).headings.filter(
    ({ start }) => extent.start <= start && start < extent.end,
  );
  // Volatile text is there because it changes, so a short file's first lines are worth a glance.
  const listsLines = zone === 'volatile' && headings.length <= MAX_HEADINGS_WITH_LINES;
  const rows = outlineRows(
    { prompt, file, source, listsLines },
    headings.slice(0, MAX_HEADINGS),
    extent,
  );
  const more = headings.length - MAX_HEADINGS;
  if (more > 0)
    rows.push({ key: 'more', kind: 'note', label: `and ${countOf(more, 'headings')} more` });
  return rows;
}

const tooltipOf = ({ path, notes }: InputFile, ...facts: (string | undefined)[]): string =>
  [path, ...facts, capitalise(plainNotes(notes).join(', '))].filter(Boolean).join('\n');

/** `above` are the files that lead here, since imports can form a cycle. */
function childrenOf(
  prompt: ResolvedPrompt,
  file: InputFile,
  zone: Zone,
  above: readonly string[] = [],
): Row[] {
  const chain = [...above, file.path];
  const imports = importsOf(prompt.assembly, file.path)
    .filter(({ path }) => !chain.includes(path))
    .map((each): Row => ({
      key: each.path,
      kind: 'import',
      label: shortNameOf(each.title),
      description: describeTokens(prompt, sentTokensOf(prompt, each)),
      tooltip: tooltipOf(each, fileSummary(prompt, each)),
      place: { path: each.path, span: FILE_START },
      children: childrenOf(prompt, each, zone, chain),
    }));
  return [...imports, ...headingRows(prompt, file, zone)];
}

function describeSent(prompt: ResolvedPrompt, file: InputFile, section: FileSection): string {
  const { status, exclusion, budget, role } = file;
  const tokens = describeTokens(prompt, tokensOf(prompt).of(section));
  if (status === 'missing') return exclusion ? 'unreadable' : 'missing';
  if (status === 'truncated') return joined(describeCut(file), tokens);
  const isNear = budget && role !== 'listed' && isNearLimit(budget);
  return joined(tokens, isNear && `${percent(budget.used, budget.limit.value)} full`);
}

export function sentRow(prompt: ResolvedPrompt, file: InputFile, section: FileSection): Row {
  const { path, status, budget, exclusion, source } = file;
  const { start } = extentIn(prompt, file, section.zone);
  const facts = [
    status === 'missing' ? `The model gets: ${textOf(section.body)}` : fileSummary(prompt, file),
    describeLanding(prompt, file),
    exclusion && `${capitalise(exclusion.reason)}.`,
    budget && `The limit is ${budget.limit.source}.`,
  ];
  return {
    key: path,
    kind: file.role === 'builtin' ? 'builtin' : 'file',
    label: shortNameOf(file.title),
    description: describeSent(prompt, file, section),
    tooltip: tooltipOf(file, ...facts),
    loss: exclusion ? 'all' : status === 'truncated' ? 'some' : undefined,
    place: source || exclusion ? { path, span: { start, end: start } } : undefined,
    children: section.catalogue
      ? sentenceRows(capitalise(plainNotes(file.notes).join(', ')))
      : childrenOf(prompt, file, section.zone),
  };
}

/** A reason is a sentence, for which a row has no room, so the row's answer is shorter. */
function describeUnsent({ status, exclusion }: InputFile): string {
  if (status === 'dropped') return 'no room left';
  if (exclusion?.properName) return 'misnamed';
  if (exclusion?.awaitsTrust) return 'awaits trust';
  if (exclusion?.isDeferred) return 'on demand';
  return exclusion?.isFault ? 'never read' : 'not used';
}

export function unsentRow(file: InputFile): Row {
  const { path, status, exclusion } = file;
  const reason = `${capitalise(whyNotSent(file) ?? 'it is not sent')}.`;
  return {
    key: path,
    kind: 'file',
    label: shortNameOf(file.title),
    description: describeUnsent(file),
    tooltip: tooltipOf(file, reason),
    loss: status === 'dropped' || exclusion?.isFault ? 'all' : undefined,
    place: { path, span: FILE_START },
    // A trigger is what the user wants to know of a file that loads later.
    isOpen: exclusion?.isDeferred && file.role === 'instructions',
    children: sentenceRows(reason),
  };
}
