import { omitted } from '../model/input-file';
import type { ResolvedPrompt } from '../contract/harness';
import type { InputFile, Omission, Section, Zone } from '../model/assembly';
import { boundaryIn, sentSpans, contributionsOf } from '../model/queries';
import { redact } from '../base/syntax/secrets';
import { linesOf } from '../base/text/lines';
import { blocksAt, headingAt, outlineOf, type BlockKind } from '../base/syntax/markdown/outline';
import { clipTo, contains, overlaps, textAt, trimSpan, type Span } from '../base/text/spans';
import { abbreviate, countOf, formatNumber, percent } from '../base/text/wording';
import { sum } from '../base/sum';
import { tokensOf } from '../analysis/tokens';
import { describeChanges } from './history-views';
import { describeLanding } from './landing';
import {
  extentIn,
  sentTokensOf,
  sizeOfSpan,
  unitOf,
  whyNotSent,
  ZONE_NAMES,
  zonesOf,
  type Size,
} from './sizes';
import { describeBasis } from './totals';
import { variableAt } from './variables';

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

function row(
  prompt: ResolvedPrompt,
  file: InputFile,
  name: string,
  size: Size,
  limit?: number,
): string {
  const { tokens, sentTokens, length, reach } = size;
  const { total, isPartial } = tokensOf(prompt);
  const facts = [
    countOf(tokens, 'tokens') + (reach === 'all' ? '' : ` (${formatNumber(sentTokens)} sent)`),
    (limit === undefined ? '' : `${formatNumber(length)} of `) +
      countOf(limit ?? length, unitOf(file)),
    `${percent(sentTokens, total)} of ${isPartial ? 'what is known' : 'the prompt'}`,
  ];
  return `**${name}:** ${facts.join(' · ')}`;
}

function fileRow(prompt: ResolvedPrompt, file: InputFile): string {
  const size = sizeOfSpan(prompt, file, { start: 0, end: file.source?.text.length ?? 0 });
  const sentTokens = sentTokensOf(prompt, file);
  const whole = {
    ...size,
    sentTokens,
    tokens: size.reach === 'all' ? sentTokens : size.tokens,
    length: file.role === 'listed' ? size.length : (file.budget?.used ?? size.length),
  };
  const limit = file.role === 'listed' ? undefined : file.budget?.limit.value;
  return row(prompt, file, escapeMarkdown(file.title), whole, limit);
}

function describeVariable(
  { harness }: ResolvedPrompt,
  file: InputFile,
  offset: number,
): string | undefined {
  const use = variableAt(file, offset);
  if (!use) return undefined;
  const name = `**${escapeMarkdown(abbreviate(use.name, 60))}**`;
  if (!use.variable) return `${name} is not a variable that ${harness.name} knows.`;
  const { value, changes } = use.variable;
  const shown = value ? `“${escapeMarkdown(abbreviate(value, 200))}”` : 'empty';
  return `${name} is ${shown}. It changes ${changes}.`;
}

function causeOf(file: InputFile, { reason, detail }: Omission): string | undefined {
  if (reason === 'on-demand') return 'The agent reads the rest of this file on demand.';
  if (reason === 'markup') return 'The harness takes it as markup.';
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
function stableTokensFrom(prompt: ResolvedPrompt, file: InputFile, offset: number): number {
  const { assembly } = prompt;
  const { count, withWrapper } = tokensOf(prompt);
  const stable = assembly.sections.filter(({ zone }) => zone === 'stable');
  const later = stable.slice(
    stable.indexOf(contributionsOf(assembly, file.path)[0]?.section as Section) + 1,
  );
  const rest = clipTo(sentSpans(assembly, file.path, 'stable'), { start: offset, end: Infinity });
  const own = count(rest.map((span) => textAt(file.source?.text ?? '', span)).join(''));
  return own + sum(later.map(withWrapper));
}

function describeCost(
  prompt: ResolvedPrompt,
  file: InputFile,
  block: Span,
  zone: Zone,
  size: Size,
): string {
  const { caching } = prompt.discovery;
  if (zone === 'unknown') return caching.zones.unknown ?? '';
  if (zone === 'volatile') return 'An edit here costs no cached tokens of the system prompt.';
  const all = formatNumber(tokensOf(prompt).stable);
  if (size.reach === 'none') {
    return file.status === 'truncated' && file.role === 'instructions'
      ? `An edit that changes its length still costs about **${all}** cached tokens, as the cut's marker states the file's length.`
      : '';
  }
  const rest = formatNumber(stableTokensFrom(prompt, file, block.start));
  return `An edit here costs about **${all}** cached tokens, or ${rest} if the provider caches up to the first change.${caching.isMild ? ` ${caching.cost}` : ''}`;
}

function describeFate(prompt: ResolvedPrompt, file: InputFile, block: Span): string[] {
  const reason = whyNotSent(file);
  if (reason) return [`**Not sent to the model:** ${escapeMarkdown(reason)}.`];
  const origin = boundaryIn(prompt.assembly, file.path);
  const isBelowCut =
    origin && omitted(file, 'limit').some(({ start }) => start < origin.span.start);
  if (isBelowCut && block.end > origin.span.start) {
    const all = formatNumber(tokensOf(prompt).stable);
    return [
      `**Below a boundary line that protects nothing.** The cut's marker above it states the file's length, so an edit that changes that costs about **${all}** cached tokens.`,
    ];
  }
  const place = prompt.discovery.volatilePlace;
  const caveat = origin || place?.path === file.path ? (place?.caveat ?? '') : '';
  if (origin && contains(block, origin.span)) {
    return [
      '**Cache boundary.** Text above this line is cached; text below it may change freely.',
      caveat,
    ];
  }
  const zones = zonesOf(prompt, file);
  const zone =
    zones.find((each) => block.start < extentIn(prompt, file, each).end) ??
    zones.at(-1) ??
    'stable';
  const size = sizeOfSpan(prompt, file, block);
  return [
    `**${ZONE_NAMES[zone]}** · ${describeReach(file, block, size)} ${describeCost(prompt, file, block, zone, size)}`,
    zone === 'volatile' ? caveat : '',
  ];
}

export interface Hover {
  readonly markdown: string;
  readonly span: Span;
}

/** The sizes of the block, section and file at the offset, and what becomes of that block. */
export function hoverAt(
  prompt: ResolvedPrompt,
  file: InputFile,
  offset: number,
): Hover | undefined {
  const { source } = file;
  if (!source) return undefined;
  const outline = outlineOf(source);
  const line = linesOf(source).around({ start: offset, end: offset });
  const blocks = blocksAt(outline, line.start);
  const block = blocks.findLast(({ kind }) => kind === 'item') ?? blocks[0];
  const heading = headingAt(outline, offset);
  const title = heading && escapeMarkdown(abbreviate(redact(heading.title), 40));
  const sizes = [
    block && row(prompt, file, BLOCK_NAMES[block.kind], sizeOfSpan(prompt, file, block)),
    heading && row(prompt, file, `Section “${title}”`, sizeOfSpan(prompt, file, heading)),
    fileRow(prompt, file),
  ];
  const paragraphs = [
    describeVariable(prompt, file, offset),
    sizes.filter(Boolean).join('  \n'),
    ...(block || whyNotSent(file) ? describeFate(prompt, file, block ?? line) : []),
    escapeMarkdown(describeLanding(prompt, file) ?? ''),
    describeChanges(prompt, file, line),
    `*${escapeMarkdown(describeBasis(prompt))}*`,
  ];
  // The line, not the block: an editor highlights this range and puts the hover above it.
  return { markdown: paragraphs.filter(Boolean).join('\n\n'), span: trimSpan(source.text, line) };
}
