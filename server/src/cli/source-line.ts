import {
  Lines,
  masked,
  memoize,
  readIfPossible,
  type Host,
  type ReportDiagnostic,
  type SourceText,
} from '../core';
import { printable, styled, widthOf, type Style } from './terminal';

const MAX_SHOWN = 100;
const MAX_BEFORE = 40;

const maskedLines = memoize((source: SourceText) => new Lines(masked(source.text)));
const shown = (text: string): string => printable(text.replaceAll('\t', ' '));

/** The line that a diagnostic starts on, and a mark under its text. */
export function sourceLines(host: Host, { path, range }: ReportDiagnostic, style: Style): string[] {
  // A config's line may hold a key of a kind that nothing recognises.
  const source = /\.(md[cx]?|markdown)$/i.test(path) ? readIfPossible(host, path) : undefined;
  if (!source?.isUtf8) return [];
  const { start, end } = range;
  const text = maskedLines(source).textOf(start.line);
  if (!text.trim()) return [];
  const from = Math.max(0, start.character - MAX_BEFORE);
  const to = Math.min(text.length, from + MAX_SHOWN);
  const before = (from > 0 ? '…' : '') + shown(text.slice(from, start.character));
  const marked = shown(
    text.slice(start.character, Math.min(to, end.line > start.line ? to : end.character)),
  );
  const rest = shown(text.slice(start.character, to)) + (to < text.length ? '…' : '');
  const number = String(start.line + 1).padStart(4);
  return [
    styled('dim', `${number} | `) + before + rest,
    styled('dim', `${' '.repeat(number.length)} | `) +
      ' '.repeat(widthOf(before)) +
      styled(style, '^'.repeat(Math.max(1, widthOf(marked)))),
  ];
}
