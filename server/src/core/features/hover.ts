import { outlineOf, blocksAt, headingAt, type BlockKind } from '../base/syntax/markdown/outline';
import { linesOf } from '../base/text/lines';
import { contains, overlaps, trimSpan, type Span } from '../base/text/spans';
import { abbreviate } from '../base/syntax/abbreviate';
import { countOf, percent } from '../base/text/wording';
import type { Inspection } from '../analysis/rules';
import type { ResolvedPrompt } from '../contract/harness';
import type { InputFile, Omission } from '../model/assembly';
import { boundaryIn } from '../model/queries';
import { describeEditCost, isBelowUselessBoundary, zoneAt } from './edit-cost';
import { describeFigure, describeTokens, promptFigure, zoneFigure } from './figures';
import { describeChanges, missesAt } from './history-views';
import { describeLanding } from './landing';
import { describeBudget, sentTokensOf, sizeOfSpan, unitOf, whyNotSent } from './sizes';
import { describeBasis, shortNameOf } from './totals';
import { variableAt } from './variables';

const BLOCK_NAMES: Record<BlockKind, string> = {
  'front-matter': 'Front matter',
  heading: 'This section',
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

const fact = (name: string, ...facts: (string | undefined | false)[]): string =>
  `**${escapeMarkdown(name)}:** ${escapeMarkdown(facts.filter(Boolean).join(' · '))}`;

/** What the pointer is on. A heading stands for its section. */
function placeAt(file: InputFile, offset: number) {
  const { source } = file;
  if (!source) return undefined;
  const outline = outlineOf(source);
  const line = linesOf(source).around({ start: offset, end: offset });
  const blocks = blocksAt(outline, line.start);
  const block = blocks.findLast(({ kind }) => kind === 'item') ?? blocks[0];
  const heading = headingAt(outline, offset);
  const span = block?.kind === 'heading' ? (heading ?? block) : block;
  return {
    line: trimSpan(source.text, line),
    heading,
    span,
    name: block && BLOCK_NAMES[block.kind],
  };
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

function describeFile(prompt: ResolvedPrompt, file: InputFile): string {
  const { budget, role, status, source } = file;
  const tokens = whyNotSent(file)
    ? sizeOfSpan(prompt, file, { start: 0, end: source?.text.length ?? 0 }).tokens
    : sentTokensOf(prompt, file);
  const isPart = role === 'listed' || status === 'truncated';
  return fact(
    shortNameOf(file.title),
    describeTokens(prompt, tokens) + (isPart && !whyNotSent(file) ? ' sent' : ''),
    budget &&
      role !== 'listed' &&
      `${percent(budget.used, budget.limit.value)} of ${countOf(budget.limit.value, budget.limit.unit)}`,
  );
}

function causeOf({ harness }: ResolvedPrompt, file: InputFile, omission: Omission) {
  const { reason, detail } = omission;
  if (reason === 'on-demand') return 'The agent reads it when it uses this file.';
  if (reason === 'markup') return `${harness.name} takes it as markup.`;
  if (reason !== 'limit') return detail;
  return `${harness.name}'s ${file.cutBy ? `${file.cutBy.name} limit` : 'limit'} cuts it.`;
}

/** Only where the text is known or likely to change. Elsewhere the cache is no concern. */
function describeCache(prompt: Inspection, file: InputFile, span: Span): string | undefined {
  const cost = `costs ${describeFigure(zoneFigure(prompt, 'stable'))} of cache`;
  if (isBelowUselessBoundary(prompt, file, span)) return `As the file is cut, an edit ${cost}.`;
  const zone = zoneAt(prompt, file, span);
  if (zone === 'volatile' && prompt.assembly.boundary) return 'Edits here keep the cache.';
  if (zone !== 'stable' || prompt.discovery.caching.isMild) return undefined;
  const misses = missesAt(prompt, file, span);
  if (misses > 1) return `It changed ${misses} times, and each ${cost}.`;
  const isVolatile = prompt.findings.some(
    (each) =>
      each.code === 'volatile-in-stable' &&
      each.path === file.path &&
      overlaps(each.unit ?? each.span, span),
  );
  return isVolatile ? `Each edit ${cost}.` : undefined;
}

function describeFate(prompt: Inspection, file: InputFile, span: Span | undefined): string {
  const say = (verdict: string, detail = ''): string =>
    `**${verdict}** ${escapeMarkdown(detail)}`.trimEnd();
  const reason = whyNotSent(file);
  if (reason) {
    const verdict = file.exclusion?.isDeferred ? 'Not sent yet:' : 'Not sent:';
    return say(verdict, `${abbreviate(reason.split(/(?<=\w)\. /)[0] ?? '', 90)}.`);
  }
  if (!span) return '';
  const origin = boundaryIn(prompt.assembly, file.path);
  if (origin && contains(span, origin.span) && !isBelowUselessBoundary(prompt, file, span)) {
    return say('Cache boundary.', 'Text below this line may change freely.');
  }
  const { reach } = sizeOfSpan(prompt, file, span);
  if (reach === 'all') {
    return say(`Sent by ${prompt.harness.name}.`, describeCache(prompt, file, span));
  }
  const cause = file.omissions
    .filter((omission) => overlaps(omission.span, span))
    .map((omission) => causeOf(prompt, file, omission))
    .find(Boolean);
  return say(reach === 'part' ? 'Partly sent.' : 'Not sent.', cause);
}

export interface Hover {
  readonly markdown: string;
  readonly span: Span;
}

/** Three short lines: the block, its file, and whether the block is sent. */
export function hoverAt(prompt: Inspection, file: InputFile, offset: number): Hover | undefined {
  const place = placeAt(file, offset);
  if (!place) return undefined;
  const { name, span, line } = place;
  const lines = [
    describeVariable(prompt, file, offset) ??
      (name && span && fact(name, describeTokens(prompt, sizeOfSpan(prompt, file, span).tokens))),
    describeFile(prompt, file),
    describeFate(prompt, file, span),
  ];
  // The line, not the block: an editor highlights this range and puts the hover above it.
  return { markdown: lines.filter(Boolean).join('  \n'), span: line };
}

/** What the hover leaves out, as Markdown. */
export function detailsAt(prompt: Inspection, file: InputFile, offset: number): string | undefined {
  const place = placeAt(file, offset);
  if (!place) return undefined;
  const { heading, line, span = line } = place;
  const section = heading && sizeOfSpan(prompt, file, heading);
  const sizes = [
    section &&
      fact(
        `Section “${abbreviate(heading.title, 40)}”`,
        describeTokens(prompt, section.tokens),
        countOf(section.length, unitOf(file)),
      ),
    file.budget && fact('Limit', describeBudget(file.budget)),
    fact('Whole prompt', describeFigure(promptFigure(prompt))),
  ];
  const sentences = [
    whyNotSent(file)
      ? `It is not sent: ${whyNotSent(file)}.`
      : describeEditCost(prompt, file, span),
    describeLanding(prompt, file),
    describeChanges(prompt, file, line),
  ];
  return [
    sizes.filter(Boolean).join('  \n'),
    ...sentences.flatMap((each) => (each ? escapeMarkdown(each) : [])),
    `*${escapeMarkdown(describeBasis(prompt))}*`,
  ].join('\n\n');
}
