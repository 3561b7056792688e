import type { Subject } from '../inspect';
import type { InputFile, Omission, Zone } from '../model';
import { isSectionOf, sentSpans } from '../prompt';
import { redact } from '../secrets';
import { linesOf } from '../text/lines';
import { blocksAt, headingAt, outlineOf, type BlockKind } from '../text/markdown';
import { clipTo, contains, overlaps, textAt, trimSpan, type Span } from '../text/spans';
import { abbreviate, capitalise, countOf, formatNumber, percent } from '../text/wording';
import { sum, tokensOf } from '../tokens';
import { extentIn, sentTokensOf, sizeOfSpan, whyNotSent, zonesOf, type Size } from './sizes';
import { describeBasis } from './totals';

const BLOCK_NAMES: Record<BlockKind, string> = {
  'front-matter': 'Front matter',
  heading: 'This heading',
  paragraph: 'This paragraph',
  item: 'This list item',
  table: 'This table',
  code: 'This code block',
  quote: 'This quotation',
  html: 'This block',
  rule: 'This rule',
};

/** A user's text must not become a link, an image, an icon or a tag. */
const escapeMarkdown = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&$!#]|:(?=\/\/)|@|(?<=www)\./gi, '\\$&');

function row(subject: Subject, name: string, size: Size, limit = ''): string {
  const { tokens, sentTokens, characters, reach } = size;
  const shown = reach === 'all' ? '' : ` (${formatNumber(sentTokens)} sent)`;
  const share = percent(sentTokens, tokensOf(subject).total);
  const length = limit
    ? `${formatNumber(characters)}${limit} characters`
    : countOf(characters, 'characters');
  return `**${name}:** ${countOf(tokens, 'tokens')}${shown} · ${length} · ${share} of the prompt`;
}

function fileRow(subject: Subject, file: InputFile): string {
  const size = sizeOfSpan(subject, file, { start: 0, end: file.source?.text.length ?? 0 });
  const sentTokens = sentTokensOf(subject, file);
  const whole = {
    ...size,
    sentTokens,
    tokens: size.reach === 'all' ? sentTokens : size.tokens,
    characters: file.budget?.used ?? size.characters,
  };
  const limit = file.budget ? ` of ${formatNumber(file.budget.limit.value)}` : '';
  return row(subject, escapeMarkdown(file.title), whole, limit);
}

function causeOf(file: InputFile, { reason, detail }: Omission): string | undefined {
  if (reason === 'on-demand') return 'The agent reads the rest of this file on demand.';
  if (reason !== 'limit') return detail;
  return file.cutBy ? `The ${file.cutBy.name} limit cuts it.` : "The file's limit cuts it.";
}

function describeReach(file: InputFile, block: Span, { reach }: Size): string {
  if (reach === 'all') return 'reaches the model.';
  const cause = file.omissions
    .filter(({ span }) => overlaps(span, block))
    .map((omission) => causeOf(file, omission))
    .find(Boolean);
  const verdict = reach === 'part' ? 'only part of it reaches' : 'does not reach';
  return `**${verdict} the model.** ${cause ?? ''}`;
}

/** The stable tokens from this offset to the boundary. */
function stableTokensFrom(subject: Subject, file: InputFile, offset: number): number {
  const { assembly } = subject;
  const { count, withWrapper } = tokensOf(subject);
  const stable = assembly.sections.filter(({ zone }) => zone === 'stable');
  const later = stable.slice(stable.findIndex((section) => isSectionOf(section, file.path)) + 1);
  const rest = clipTo(sentSpans(assembly, file.path, 'stable'), { start: offset, end: Infinity });
  const own = count(rest.map((span) => textAt(file.source?.text ?? '', span)).join(''));
  return own + sum(later.map(withWrapper));
}

function describeCost(
  subject: Subject,
  file: InputFile,
  block: Span,
  zone: Zone,
  size: Size,
): string {
  if (zone === 'volatile') return 'An edit here costs no cached tokens of the system prompt.';
  const all = formatNumber(tokensOf(subject).stable);
  if (size.reach === 'none') {
    return file.status === 'truncated' && file.role === 'instructions'
      ? `An edit that changes its length still costs about **${all}** cached tokens, as the cut's marker states the file's length.`
      : '';
  }
  const rest = formatNumber(stableTokensFrom(subject, file, block.start));
  return `An edit here costs about **${all}** cached tokens, or ${rest} if the provider caches up to the first change.`;
}

function describeFate(subject: Subject, file: InputFile, block: Span): string[] {
  const reason = whyNotSent(file);
  if (reason) return [`**Not sent to the model:** ${escapeMarkdown(reason)}.`];
  const { origin } = subject.assembly.boundary;
  const caveat = origin?.path === file.path ? (subject.discovery.volatilePlace?.caveat ?? '') : '';
  if (origin?.path === file.path && contains(block, origin.span)) {
    return [
      '**Cache boundary.** Text above this line is cached; text below it may change freely.',
      caveat,
    ];
  }
  const zones = zonesOf(subject, file);
  const zone =
    zones.find((each) => block.start < extentIn(subject, file, each).end) ??
    zones.at(-1) ??
    'stable';
  const size = sizeOfSpan(subject, file, block);
  return [
    `**${capitalise(zone)}** · ${describeReach(file, block, size)} ${describeCost(subject, file, block, zone, size)}`,
    zone === 'volatile' ? caveat : '',
  ];
}

export interface Hover {
  readonly markdown: string;
  readonly span: Span;
}

/** The sizes of the block, section and file at the offset, and what becomes of that block. */
export function hoverAt(subject: Subject, file: InputFile, offset: number): Hover | undefined {
  const { source } = file;
  if (!source) return undefined;
  const outline = outlineOf(source);
  const line = linesOf(source).around({ start: offset, end: offset });
  const blocks = blocksAt(outline, line.start);
  const block = blocks.findLast(({ kind }) => kind === 'item') ?? blocks[0];
  const heading = headingAt(outline, offset);
  const title = heading && escapeMarkdown(abbreviate(redact(heading.title), 40));
  const sizes = [
    block && row(subject, BLOCK_NAMES[block.kind], sizeOfSpan(subject, file, block)),
    heading && row(subject, `Section “${title}”`, sizeOfSpan(subject, file, heading)),
    fileRow(subject, file),
  ];
  const paragraphs = [
    sizes.filter(Boolean).join('  \n'),
    ...(block || whyNotSent(file) ? describeFate(subject, file, block ?? line) : []),
    `*${escapeMarkdown(describeBasis(subject))}*`,
  ];
  // The line, not the block: an editor highlights this range and puts the hover above it.
  return { markdown: paragraphs.filter(Boolean).join('\n\n'), span: trimSpan(source.text, line) };
}
