// A summary for a pull request's comment, or for a job's page.
import path from 'node:path';
import {
  countOf,
  formatFigure,
  formatNumber,
  type AgentChange,
  type ReportDiagnostic,
} from '../core';
import { repositoryPath } from './repository-path';
import { printable } from './terminal';

const MAX_LISTED = 30;
const LOSSES = ['truncated', 'dropped', 'not-loaded', 'garbled', 'broken-import'];

interface Summary {
  readonly agents: readonly AgentChange[];
  readonly diagnostics: readonly ReportDiagnostic[];
  readonly ref?: string;
  readonly top: string;
}

/** A forge makes mentions and links even of escaped text, so an invisible character breaks those up. */
const plain = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/@|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, '$&&#8203;');

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
const cut = (size: number): string => (size > 0 ? `**${countOf(size, 'characters')}**` : 'none');

function table({ agents, ref }: Summary): string[] {
  if (ref === undefined) {
    return [
      row(['Agent', 'Tokens', 'Cut']),
      row([':--', '--:', '--:']),
      ...agents.map(({ name, after, newlyCut }) =>
        row([plain(name), plain(formatFigure(after)), cut(newlyCut)]),
      ),
    ];
  }
  return [
    row(['Agent', 'Tokens before', 'Tokens after', 'Change', 'Newly cut']),
    row([':--', '--:', '--:', '--:', '--:']),
    ...agents.map(({ name, before, after, newlyCut }) => {
      const change = after.tokens - (before?.tokens ?? 0);
      const figures = [before ? formatFigure(before) : 'none', formatFigure(after)].map(plain);
      return row([
        plain(name),
        ...figures,
        `${change > 0 ? '+' : ''}${formatNumber(change)}`,
        cut(newlyCut),
      ]);
    }),
  ];
}

function list(heading: string, diagnostics: readonly ReportDiagnostic[], top: string): string[] {
  if (diagnostics.length === 0) return [];
  const lines = diagnostics
    .slice(0, MAX_LISTED)
    .map(({ path: file, range, severity, message, code }) => {
      const place = `${repositoryPath(top, file) ?? path.basename(file)}:${range.start.line + 1}`;
      // Where the repository lies on this machine is nothing to those who read the summary.
      const text = message.replaceAll(` ${top}${path.sep}`, ' ');
      return `- **${plain(place)}** (${severity}, \`${code}\`): ${plain(text)}`;
    });
  const more = diagnostics.length - MAX_LISTED;
  return [
    '',
    `### ${heading}`,
    '',
    ...lines,
    ...(more > 0 ? [`- And ${formatNumber(more)} more.`] : []),
  ];
}

export function markdownSummary(summary: Summary): string[] {
  const { ref, top } = summary;
  const diagnostics = summary.diagnostics.filter(({ severity }) => severity !== 'hint');
  const lost = diagnostics.filter(
    ({ code, severity }) =>
      LOSSES.includes(code) && (severity !== 'information' || code === 'truncated'),
  );
  const others = diagnostics.filter((each) => !lost.includes(each));
  const isNew = ref !== undefined;
  const verdict =
    lost.length > 0
      ? `Text is ${isNew ? 'newly ' : ''}lost`
      : `Nothing is ${isNew ? 'newly ' : ''}lost`;
  return [
    '## Prompt Inspector',
    '',
    `${verdict}${isNew ? ` since ${plain(ref)}` : ''}.`,
    '',
    ...table(summary),
    ...list(isNew ? 'Newly lost' : 'Lost', lost, top),
    ...list(isNew ? 'Other new findings' : 'Other findings', others, top),
  ];
}
