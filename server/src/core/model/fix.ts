import { withMove } from '../base/files/moved';
import { overlay } from '../base/files/overlay';
import type { Finding } from './finding';
import type { Host } from '../base/files/host';
import type { SourceText } from '../base/text/source';
import type { Span } from '../base/text/spans';
import { fromSource, generated, slice, textOf, type Traced } from '../base/text/traced';
import type { InputFile } from './assembly';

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
  /** For a file that is to be made: the one whose mode and owner it takes. */
  readonly like?: string;
  /** True when the file goes, once another has taken its text. */
  readonly isDeleted?: boolean;
  /** True when all its text is replaced so as to change its encoding, which no text edit does. */
  readonly isRecoded?: boolean;
}

/**
 * Who may apply a fix, best first. `check --fix` applies a `safe` one. An `unsafe` one moves text,
 * adds an import or raises a limit, and takes `--unsafe-fixes`. A `manual` one is only ever chosen
 * by a person.
 */
export const GRADES = ['safe', 'unsafe', 'manual'] as const;
export type Grade = (typeof GRADES)[number];

export interface Fix {
  readonly title: string;
  /** A destination comes before the file that the text leaves. Empty when disabled. */
  readonly changes: readonly FileEdit[];
  /** Why it would not work, as a sentence. */
  readonly disabled?: string;
  /** What it fixes. Empty for a move that the user asked for by selecting text. */
  readonly findings?: readonly Finding[];
  /** `manual` when absent. The gate may lower it, and never raises it. */
  readonly grade?: Grade;
  /** What the gate found that it takes from someone or gives away, as clauses. The title has them too. */
  readonly prices?: readonly string[];
  /** The gist of what it costs, for a menu that has no room for the whole title. */
  readonly warning?: string;
}

/** Whether it is the one for an editor to take by default. */
export const isPreferred = ({ grade = 'manual', disabled, prices = [] }: Fix): boolean =>
  !disabled && grade !== 'manual' && prices.length === 0;

export const disabledFix = (title: string, reason: string): Fix => ({
  title,
  changes: [],
  disabled: reason,
});

/** Adds the clauses that it lacks to the brackets that end a title. */
export function withNotes(title: string, notes: readonly string[]): string {
  const added = [...new Set(notes)].filter((note) => !title.includes(note)).join('; ');
  if (!added) return title;
  return title.endsWith(')') ? `${title.slice(0, -1)}; ${added})` : `${title} (${added})`;
}

/** A fix that has a price says so, and is not the one to take by default. */
export const withTradeOff = (fix: Fix, price: string | undefined): Fix =>
  fix.disabled || !price
    ? fix
    : {
        ...fix,
        title: withNotes(fix.title, [price]),
        warning: fix.warning ?? price,
        grade: 'manual',
      };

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

/** The same change as a save of the whole file. An editor's text has no byte order mark to delete. */
export function recoded(change: FileEdit): FileEdit {
  const span = { start: 0, end: change.source?.text.length ?? 0 };
  return { ...change, isRecoded: true, edits: [{ span, text: textAfter(change) }] };
}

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

/** Whole lines of one file that are to move together. */
export interface Excerpt {
  readonly file: InputFile;
  readonly source: SourceText;
  /** In file order. */
  readonly units: readonly Span[];
}
