import type { SourceText } from '../../base/text/source';
import type { ResolvedPrompt } from '../../contract/harness';
import type { FileSection, InputFile, Zone } from '../../model/assembly';
import { redact } from '../../base/syntax/secrets';
import { importsOf } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { outlineOf, type Heading } from '../../base/syntax/markdown/outline';
import { memoizeText } from '../../base/memoize';
import { contains, FILE_START, indexAfter, type Span } from '../../base/text/spans';
import { textOf } from '../../base/text/traced';
import { abbreviate, capitalise, countOf, formatNumber, percent } from '../../base/text/wording';
import { tokensOf } from '../../analysis/tokens';
import { changesWithin } from '../history-views';
import { describeLanding } from '../landing';
import type { Row } from '../row';
import { extentIn, sentTokensOf, sizeOfSpan, unitOf, whyNotSent } from '../sizes';
import { fileSummary } from '../totals';

const MAX_HEADINGS = 500;
const MAX_LINES = 5;
const MAX_HEADINGS_WITH_LINES = 20;
const MAX_LABEL_LENGTH = 80;

interface Scope {
  readonly prompt: ResolvedPrompt;
  readonly file: InputFile;
  readonly source: SourceText;
  readonly listsLines: boolean;
}

const shortened = memoizeText(2000, (text) => abbreviate(redact(text).trim(), MAX_LABEL_LENGTH));
const labelOf = (text: string): string => shortened(text.slice(0, 10 * MAX_LABEL_LENGTH));

function partRow(
  { prompt, file, source }: Scope,
  kind: Row['kind'],
  label: string,
  span: Span,
  children?: readonly Row[],
): Row {
  const { tokens, sentTokens, length, reach, isCut } = sizeOfSpan(prompt, file, span);
  const share = file.budget && percent(length, file.budget.limit.value);
  const sizes = {
    all: countOf(tokens, 'tokens'),
    part: `${formatNumber(sentTokens)} of ${countOf(tokens, 'tokens')} sent`,
    none: `${countOf(tokens, 'tokens')}, none sent`,
  };
  const lines = linesOf(source);
  return {
    children,
    key: label,
    kind,
    label,
    description: [sizes[reach], share, changesWithin(prompt, file, span)]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${label}\n${sizes[reach]}\n${countOf(length, unitOf(file))}${share ? `, ${share} of the file's limit` : ''}`,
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
      label: each.title,
      description: [countOf(sentTokensOf(prompt, each), 'tokens'), ...(each.notes ?? [])].join(
        ' · ',
      ),
      tooltip: `${each.path}\n${fileSummary(prompt, each)}`,
      place: { path: each.path, span: FILE_START },
      children: childrenOf(prompt, each, zone, chain),
    }));
  return [...imports, ...headingRows(prompt, file, zone)];
}

function describeSent(prompt: ResolvedPrompt, file: InputFile, section: FileSection): string {
  const tokens = countOf(tokensOf(prompt).of(section), 'tokens');
  if (file.status === 'missing')
    return `${tokens} · ${file.exclusion ? 'unreadable' : 'missing'}, a marker is sent`;
  const share = file.budget && `${percent(file.budget.used, file.budget.limit.value)} of limit`;
  return [tokens, share, file.status === 'truncated' && 'cut', ...(file.notes ?? [])]
    .filter(Boolean)
    .join(' · ');
}

export function sentRow(prompt: ResolvedPrompt, file: InputFile, section: FileSection): Row {
  const { path, title, status, budget, exclusion, source } = file;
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
    label: title,
    description: describeSent(prompt, file, section),
    tooltip: [path, ...facts].filter(Boolean).join('\n'),
    loss: exclusion ? 'all' : status === 'truncated' ? 'some' : undefined,
    place: source || exclusion ? { path, span: { start, end: start } } : undefined,
    children: childrenOf(prompt, file, section.zone),
  };
}

export function unsentRow(file: InputFile): Row {
  const { path, title, status, exclusion } = file;
  const reason = whyNotSent(file) ?? 'it is not sent';
  return {
    key: path,
    kind: 'file',
    label: title,
    description: [reason, ...(file.notes ?? [])].join(' · '),
    tooltip: `${path}\n${capitalise(reason)}.`,
    loss: status === 'dropped' || exclusion?.isFault ? 'all' : undefined,
    place: { path, span: FILE_START },
  };
}
