import { withMove } from '../files/moved';
import { overlay } from '../files/overlay';
import type { Finding } from '../finding';
import type { Host, SourceText } from '../host';
import type { Span } from '../text/spans';
import { fromSource, generated, slice, textOf, type Traced } from '../text/traced';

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
  /** Where the file is now, when it is to be renamed to `path`. `source` is its text there. */
  readonly renamedFrom?: string;
  /** True when the file goes, once another has taken its text. */
  readonly isDeleted?: boolean;
  /** True when all its text is replaced so as to change its encoding, which no text edit does. */
  readonly isRecoded?: boolean;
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
  /** True when it changes the wording of a line, where others only move text. */
  readonly isRewording?: boolean;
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

/** What the edits leave alone keeps its origin. */
export function applyEdits(before: Traced, edits: readonly TextEdit[]): Traced {
  const kept = (index: number): Traced =>
    slice(before, edits[index - 1]?.span.end ?? 0, edits[index]?.span.start);
  return [
    ...edits.flatMap(({ text }, index) => [...kept(index), ...generated(text)]),
    ...kept(edits.length),
  ];
}

/** The file after the edits. What they leave alone still knows its old offsets. */
export function edited({ source, edits }: FileEdit): Traced {
  const text = source?.text ?? '';
  return applyEdits(fromSource(text, { start: 0, end: text.length }), edits);
}

export const textAfter = (change: FileEdit): string => textOf(edited(change));

/** The machine as it would be with the changes saved. */
export function withChanges(host: Host, changes: readonly FileEdit[]): Host {
  const texts = new Map<string, () => SourceText>();
  let moved = host;
  for (const change of changes) {
    const { path, source, edits, renamedFrom, isDeleted } = change;
    const move = isDeleted ? { from: path } : renamedFrom && { from: renamedFrom, to: path };
    if (move) moved = { ...host, files: withMove(moved, move) };
    if (isDeleted || (source && edits.length === 0)) continue;
    const saved = { text: textAfter(change), isUtf8: true };
    texts.set(path, () => saved);
  }
  return { ...host, files: overlay(moved, texts) };
}
