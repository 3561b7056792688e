// Turns the skills that were found into the entries of a catalogue, and says why the others have none.
import type { SourceText } from '../base/text/source';
import { textAt, type Span } from '../base/text/spans';
import type { Traced } from '../base/text/traced';
import type { Exclusion, FileScope, FileSection } from '../model/assembly';
import { byDesign, fault } from '../model/input-file';
import { filePart, type FileUse, type PromptFragment } from './input-files';
import type { Placement } from './sections';

/** The most that indentation and escapes put between two characters of a value. */
const MAX_GAP = 40;

/** A skill, a command or a subagent. */
export interface Listable {
  readonly path: string;
  readonly source: SourceText;
  readonly scope?: FileScope;
}

/** A value as the harness read it, and where it is written. */
export interface WrittenText {
  readonly text: string;
  readonly span: Span;
}

/** A skill that was found and has no entry. */
export const unlisted = ({ path, source, scope }: Listable, exclusion: Exclusion): FileUse => ({
  path,
  source,
  scope,
  role: 'listed',
  exclusion,
});

/** Nothing is lost with an exact copy. Other text may be an override on purpose, so it only informs. */
function shadowedBy(loser: Listable, winner: Listable, winnerTitle: string): Exclusion {
  return loser.source.text === winner.source.text
    ? byDesign(`${winnerTitle} is the same, and is used instead`)
    : { ...fault(`${winnerTitle} has the same name, and is used instead`), mayBeMeant: true };
}

/** Of skills that are given strongest first, the one that has each name, in the same order. */
export function firstOfEachName<Skill extends Listable>(
  skills: readonly Skill[],
  nameOf: (skill: Skill) => string,
  shown: (path: string) => string,
): { readonly winners: Skill[]; readonly shadowed: FileUse[] } {
  const winners = new Map<string, Skill>();
  const shadowed = skills.flatMap((skill) => {
    const winner = winners.get(nameOf(skill));
    if (winner) return unlisted(skill, shadowedBy(skill, winner, shown(winner.path)));
    winners.set(nameOf(skill), skill);
    return [];
  });
  return { winners: [...winners.values()], shadowed };
}

/** The value in an entry. `sent` is its text there, if the harness escapes or shortens it. */
export const tracedValue = ({ text, span }: WrittenText, sent = text): Traced =>
  sent ? [{ kind: 'derived', text: sent, from: span }] : [];

/**
 * Splits a value after `length` units of its text. Quotes, escapes and folding make the written form
 * longer, so the place is found by matching what is kept, white space aside.
 */
export function splitValue(
  source: SourceText,
  { text, span }: WrittenText,
  length: number,
): { readonly kept: WrittenText; readonly lost: Span } {
  const kept = text.slice(0, length);
  const written = textAt(source.text, span);
  let offset = 0;
  for (const character of kept.replace(/\s+/g, '')) {
    const found = written.slice(offset, offset + MAX_GAP).indexOf(character);
    offset += Math.max(0, found) + character.length;
  }
  const end = Math.min(span.start + offset, span.end - Number(length < text.length));
  return {
    kept: { text: kept, span: { start: span.start, end } },
    lost: { start: end, end: span.end },
  };
}

interface EntryDetails
  extends
    Pick<FileUse, 'title' | 'isScoped' | 'notes' | 'causes' | 'budget' | 'cutBy'>,
    Partial<Pick<FileSection, 'opening' | 'closing' | 'joiner' | 'catalogue'>> {
  /** What a limit takes of it: the entry's own `budget`, or the list's, which is `cutBy`. */
  readonly lost?: readonly Span[];
}

/** One entry, with its file. An empty `body` stands for one that a limit leaves out altogether. */
export function catalogueEntry(
  place: Placement,
  { path, source, scope }: Listable,
  body: Traced,
  { title, isScoped, notes, causes = [], budget, cutBy, lost = [], ...section }: EntryDetails = {},
): PromptFragment {
  const use: FileUse = {
    path,
    source,
    scope,
    role: 'listed',
    isScoped,
    title,
    notes,
    budget,
    cutBy,
    causes: [...lost.map((span) => ({ span, reason: 'limit' as const })), ...causes],
  };
  return body.length === 0
    ? { sections: [], uses: [use] }
    : filePart(place, use, body, { catalogue: 'Skills', ...section });
}
