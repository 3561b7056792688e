import type { SourceText } from './source';
import { memoize } from '../memoize';
import type { Span } from './spans';

export const BOM = '\uFEFF';

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A text's lines as editors count them: the first one starts after any byte order mark. */
export class Lines {
  private readonly starts: number[];

  constructor(
    readonly text: string,
    firstOffset = text.startsWith(BOM) ? 1 : 0,
  ) {
    this.starts = [firstOffset];
    const lineEnd = /\r\n?|\n/g;
    while (lineEnd.test(text)) this.starts.push(lineEnd.lastIndex);
  }

  get count(): number {
    return this.starts.length;
  }

  /** The end of the text for a line past the last. */
  startOf(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  /** The line without its line end. */
  content(line: number): Span {
    const start = this.startOf(line);
    let end = this.startOf(line + 1);
    while (end > start && '\r\n'.includes(this.text.charAt(end - 1))) end--;
    return { start, end };
  }

  textOf(line: number): string {
    const { start, end } = this.content(line);
    return this.text.slice(start, end);
  }

  /** The whole lines that the span touches, line ends included. */
  around({ start, end }: Span): Span {
    const last = this.lineAt(Math.max(start, end - 1));
    return { start: this.startOf(this.lineAt(start)), end: this.startOf(last + 1) };
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, character: Math.max(0, offset - this.startOf(line)) };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.content(line);
    return Math.min(start + character, end);
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  spanOf(range: Range): Span {
    return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
  }
}

export const linesOf = memoize((source: SourceText) => new Lines(source.text));

/** The line end to use for text added to this file. */
export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

export const isBlank = (text: string): boolean => !/\S/.test(text);
