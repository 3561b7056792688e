import type { SourceText } from '../host';
import type { Subject } from '../inspect';
import type { FileSection, InputFile, Zone } from '../model';
import { redact } from '../secrets';
import { importsOf } from '../sent';
import { linesOf } from '../text/lines';
import { outlineOf, type Heading } from '../text/markdown';
import { rememberText } from '../text/remember';
import { contains, FILE_START, indexAfter, type Span } from '../text/spans';
import { textOf } from '../text/traced';
import { abbreviate, capitalise, countOf, formatNumber, percent } from '../text/wording';
import { tokensOf } from '../tokens';
import { changesWithin } from './history-views';
import { describeLanding } from './landing';
import type { Row } from './row';
import { extentIn, sentTokensOf, sizeOfSpan, unitOf, whyNotSent } from './sizes';
import { fileSummary } from './totals';

const MOST_HEADINGS = 500;
const MOST_LINES = 5;
const MOST_HEADINGS_WITH_LINES = 20;
const LONGEST_LABEL = 80;

interface Scope {
  readonly subject: Subject;
  readonly file: InputFile;
  readonly source: SourceText;
  readonly listsLines: boolean;
}

const shortened = rememberText(2000, (text) => abbreviate(redact(text).trim(), LONGEST_LABEL));
const labelOf = (text: string): string => shortened(text.slice(0, 10 * LONGEST_LABEL));

function partRow(
  { subject, file, source }: Scope,
  kind: Row['kind'],
  label: string,
  span: Span,
): Row {
  const { tokens, sentTokens, length, reach, isCut } = sizeOfSpan(subject, file, span);
  const share = file.budget && percent(length, file.budget.limit.value);
  const sizes = {
    all: countOf(tokens, 'tokens'),
    part: `${formatNumber(sentTokens)} of ${countOf(tokens, 'tokens')} sent`,
    none: `${countOf(tokens, 'tokens')}, none sent`,
  };
  const lines = linesOf(source);
  return {
    key: label,
    kind,
    label,
    description: [sizes[reach], share, changesWithin(subject, file, span)]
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
    .slice(first, first + MOST_LINES)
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
    rows.push({
      ...partRow(scope, 'heading', label, { start: heading.start, end: covered }),
      children: outlineRows(scope, inner, body),
    });
  }
  return rows;
}

function headingRows(subject: Subject, file: InputFile, zone: Zone): Row[] {
  const { source } = file;
  if (!source || file.role === 'listed') return [];
  const extent = extentIn(subject, file, zone);
  const headings = outlineOf(source).headings.filter(
    ({ start }) => extent.start <= start && start < extent.end,
  );
  // Volatile text is there because it changes, so a short file's first lines are worth a glance.
  const listsLines = zone === 'volatile' && headings.length <= MOST_HEADINGS_WITH_LINES;
  const rows = outlineRows(
    { subject, file, source, listsLines },
    headings.slice(0, MOST_HEADINGS),
    extent,
  );
  const more = headings.length - MOST_HEADINGS;
  if (more > 0)
    rows.push({ key: 'more', kind: 'note', label: `and ${countOf(more, 'headings')} more` });
  return rows;
}

/** `above` are the files that lead here, since imports can form a cycle. */
function childrenOf(
  subject: Subject,
  file: InputFile,
  zone: Zone,
  above: readonly string[] = [],
): Row[] {
  const chain = [...above, file.path];
  const imports = importsOf(subject.assembly, file.path)
    .filter(({ path }) => !chain.includes(path))
    .map((each): Row => ({
      key: each.path,
      kind: 'import',
      label: each.title,
      description: [countOf(sentTokensOf(subject, each), 'tokens'), ...(each.notes ?? [])].join(
        ' · ',
      ),
      tooltip: `${each.path}\n${fileSummary(subject, each)}`,
      place: { path: each.path, span: FILE_START },
      children: childrenOf(subject, each, zone, chain),
    }));
  return [...imports, ...headingRows(subject, file, zone)];
}

function describeSent(subject: Subject, file: InputFile, section: FileSection): string {
  const tokens = countOf(tokensOf(subject).of(section), 'tokens');
  if (file.status === 'missing')
    return `${tokens} · ${file.exclusion ? 'unreadable' : 'missing'}, a marker is sent`;
  const share = file.budget && `${percent(file.budget.used, file.budget.limit.value)} of limit`;
  return [tokens, share, file.status === 'truncated' && 'cut', ...(file.notes ?? [])]
    .filter(Boolean)
    .join(' · ');
}

export function sentRow(subject: Subject, file: InputFile, section: FileSection): Row {
  const { path, title, status, budget, exclusion, source } = file;
  const { start } = extentIn(subject, file, section.zone);
  const facts = [
    status === 'missing' ? `The model gets: ${textOf(section.body)}` : fileSummary(subject, file),
    describeLanding(subject, file),
    exclusion && `${capitalise(exclusion.reason)}.`,
    budget && `The limit is ${budget.limit.source}.`,
  ];
  return {
    key: path,
    kind: file.role === 'builtin' ? 'builtin' : 'file',
    label: title,
    description: describeSent(subject, file, section),
    tooltip: [path, ...facts].filter(Boolean).join('\n'),
    loss: exclusion ? 'all' : status === 'truncated' ? 'some' : undefined,
    place: source || exclusion ? { path, span: { start, end: start } } : undefined,
    children: childrenOf(subject, file, section.zone),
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
