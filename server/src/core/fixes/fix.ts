import { overlay } from '../files/overlay';
import type { Finding } from '../finding';
import type { Host, SourceText } from '../host';
import type { Span } from '../text/spans';
import { fromSource, generated, textOf, type Traced } from '../text/traced';

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

export interface FileEdit {
  readonly path: string;
  /** What the offsets refer to. Absent when the file is to be made. */
  readonly source?: SourceText;
  /** In file order, and not overlapping. */
  readonly edits: readonly TextEdit[];
}

export interface Fix {
  readonly title: string;
  /** A destination comes before the file that the text leaves. Empty when disabled. */
  readonly changes: readonly FileEdit[];
  /** Why it would not work, as a sentence. */
  readonly disabled?: string;
  /** What it cures. Empty for a move that the user asked for by selecting text. */
  readonly findings?: readonly Finding[];
  /** True for the fix to take by default: it works, and the main session keeps the text. */
  readonly isPreferred?: boolean;
}

export const disabledFix = (title: string, reason: string): Fix => ({
  title,
  changes: [],
  disabled: reason,
});

/** A fix that has a price says so, and is not the one to take by default. */
export const atAPrice = (fix: Fix, price: string | undefined): Fix =>
  fix.disabled || !price ? fix : { ...fix, title: `${fix.title} (${price})`, isPreferred: false };

export const insertion = (offset: number, text: string): TextEdit => ({
  span: { start: offset, end: offset },
  text,
});

/** The file after the edits. What they leave alone still knows its old offsets. */
export function edited({ source, edits }: FileEdit): Traced {
  const before = source?.text ?? '';
  const kept = (index: number): Traced =>
    fromSource(before, {
      start: edits[index - 1]?.span.end ?? 0,
      end: edits[index]?.span.start ?? before.length,
    });
  return [
    ...edits.flatMap(({ text }, index) => [...kept(index), ...generated(text)]),
    ...kept(edits.length),
  ];
}

/** The machine as it would be with the changes saved. */
export function withChanges(host: Host, changes: readonly FileEdit[]): Host {
  const texts = changes.map((change) => {
    const source = { text: textOf(edited(change)), isUtf8: true };
    return [change.path, () => source] as const;
  });
  return { ...host, files: overlay(host, new Map(texts)) };
}
