import { summaryOf, type Comparison, type SummaryLine } from '../core';
import { printable, styled, type Style } from './terminal';

const TONES: Record<SummaryLine['tone'], Style> = {
  loss: 'red',
  gain: 'green',
  plain: 'bold',
  note: 'dim',
};
const MARKS: Record<string, Style> = { '-': 'red', '+': 'green', '@': 'blue', '\\': 'dim' };

export function summaryText(comparison: Comparison): string[] {
  const summary = summaryOf(comparison);
  const width = Math.max(...summary.map(({ topic }) => topic.length)) + 2;
  return [
    styled('bold', printable(`Before: ${comparison.before.label}`)),
    styled('bold', printable(`After:  ${comparison.after.label}`)),
    '',
    ...summary.flatMap(({ topic, tone, text, details }) => [
      styled(TONES[tone], topic.padEnd(width)) + printable(text),
      ...details.map((detail) => ' '.repeat(width + 2) + printable(detail)),
    ]),
  ];
}

/** Tabs and the line ends of a CRLF file are harmless, and stay as they are. */
export const patchText = (patch: string): string[] =>
  patch
    .split('\n')
    .slice(0, -1)
    .map((line) => styled(MARKS[line.charAt(0)], line.replace(/[^\t\r]+|\r(?!$)/g, printable)));
