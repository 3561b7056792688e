// What a piece of text belongs to, in words that can head it somewhere else.

import { blocksAt, outlineOf, type Heading } from '../../base/syntax/markdown/outline';
import { redact } from '../../base/syntax/secrets';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { contains, textAt, type Span } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import type { Excerpt } from '../../model/fix';
import { isOnlyStamp } from '../volatility';
import { isFileTitle, leadInOf } from './units';

const MAX_NAME_LENGTH = 60;
const MAX_TOPIC_LENGTH = 30;
const LABEL = /^From \S+(?: › |$)| \(continued\)$/g;

/** The heading that the unit stands under, and that stays behind. */
export const parentOf = (source: SourceText, unit: Span): Heading | undefined =>
  outlineOf(source).headings.findLast(({ start, end }) => start < unit.start && unit.start < end);

/** The first line of the text at the span, without its markup. */
export function nameOf(source: SourceText, { start }: Span): string {
  const lines = linesOf(source);
  const plain = redact(lines.textOf(lines.lineAt(start)))
    .replace(/^[\s>|]*(?:#+ |[-*+] (?:\[.\] )?|\d+[.)] )?|<!--.*|\*\*|`/g, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1');
  return abbreviate(plain.trim().replace(/\s*[:：]$/, ''), MAX_NAME_LENGTH);
}

/** A title's words up to its first number or aside, since those are what changes. */
export function topicOf(title: string): string {
  const words = /\p{L}[\p{L}\p{M} '&/-]*/u.exec(redact(title).replace(LABEL, ''))?.[0] ?? '';
  return abbreviate(words.replace(/[ '&/-]+$/, ''), MAX_TOPIC_LENGTH);
}

/** A footer is about the whole file, whichever heading happens to come last. */
function isFooter(source: SourceText, unit: Span): boolean {
  const { blocks } = outlineOf(source);
  const [before, last] = [blocks.at(-2), blocks.at(-1)];
  if (last?.kind !== 'paragraph' || !contains(last, unit)) return false;
  const stamps = (): number =>
    blocks.filter((block) => block.kind === 'paragraph' && isStamp(source, block)).length;
  return (
    before?.kind === 'rule' ||
    (before?.kind !== 'heading' && isStamp(source, unit) && stamps() === 1)
  );
}

const isStamp = ({ text }: SourceText, span: Span): boolean =>
  textAt(text, span).trim().split('\n').every(isOnlyStamp);

/**
 * The heading for a unit in its new place. It names the section, the list's lead-in and the items
 * that the unit stood under, and the file if it leaves that. Empty when it needs none.
 */
export function labelOf({ file, source }: Excerpt, unit: Span, isOwnFile: boolean): string {
  const outline = outlineOf(source);
  const heading = isFooter(source, unit) ? undefined : parentOf(source, unit);
  const blocks = blocksAt(outline, unit.start);
  const isNamed = heading && !(isOwnFile && isFileTitle(outline, heading));
  const above = [
    blocks[0] && leadInOf(source, blocks[0]),
    ...blocks.filter(({ kind }) => kind === 'item'),
  ];
  const names = [isNamed ? heading : undefined, ...above]
    .flatMap((span) => (span && span.start < unit.start ? nameOf(source, span) : []))
    .filter(Boolean);
  if (!isOwnFile) return `## ${[`From ${file.title}`, ...names].join(' › ')}`;
  if (names.length > 0) return `## ${names.join(' › ')} (continued)`;
  if ((blocks[0]?.heading?.level ?? Infinity) <= 2) return '';
  return isStamp(source, unit) ? '## About this file' : '## Other notes';
}
