// Follows one line, or one section, back through the edits of its own file. Commits that leave the
// file alone say nothing about its text, so they do not count.
import { memoize, memoizeText } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import { fileAt } from '../../model/queries';
import { keyOfLine } from './line-keys';
import type { Version } from './versions';

const MAX_EDITS = 60;
/** Text that has outlasted this many edits of its file is not kept up to date. */
const MANY_EDITS = 8;
/** A date stays through all of a day's edits, so the text must also miss this many of its turns. */
const MISSED_TURNS = 3;

export interface TextHistory {
  /** The edits of the file since the text came, as far as they are known. */
  readonly edits: number;
  readonly rewrites: number;
  /** It has stayed through so many edits that nothing seems to rewrite it. */
  readonly isSettled: boolean;
}

/** What the text of `after` was in `before`. `undefined` if it came with that edit. */
type Undo = (text: string, before: SourceText, after: SourceText) => string | undefined;

/** Line ends, indentation and blank lines are no change of wording. */
const linesIn = memoize(({ text }: SourceText): string[] => text.match(/\S(?:.*\S)?/g) ?? []);
const lineSetOf = memoize((source: SourceText) => new Set(linesIn(source)));

const linesByKey = memoize((source: SourceText) => {
  const groups = new Map<string, string[]>();
  for (const line of linesIn(source)) {
    const key = keyOfLine(line);
    if (!groups.get(key)?.push(line)) groups.set(key, [line]);
  }
  return groups;
});

/** A rewritten line keeps its place among those like it, as an entry of a rolling log does not. */
const undoLine: Undo = (line, before, after) => {
  if (lineSetOf(before).has(line)) return line;
  const key = keyOfLine(line);
  const earlier = linesByKey(before).get(key)?.[linesByKey(after).get(key)?.indexOf(line) ?? -1];
  return earlier === undefined || lineSetOf(after).has(earlier) ? undefined : earlier;
};

/** The section with the same heading. */
const undoSection = (section: string, before: SourceText): string | undefined => {
  const lines = linesIn(before);
  const start = lines.indexOf(section.split('\n', 1)[0] ?? '');
  const end = lines.findIndex((line, index) => index > start && /^#{1,6}[ \t]/.test(line));
  return start < 0 ? undefined : lines.slice(start, end < 0 ? undefined : end).join('\n');
};

/** For each edit that the text has seen, newest first, whether it was rewritten. */
function follow(text: string, sources: readonly SourceText[], undo: Undo): boolean[] {
  const [after, before] = sources;
  const earlier = after && before && undo(text, before, after);
  return earlier === undefined
    ? []
    : [earlier !== text, ...follow(earlier, sources.slice(1), undo)];
}

function summarise(changes: readonly boolean[]): TextHistory {
  const edits = changes.length;
  const rewrites = changes.filter(Boolean).length;
  const idle = rewrites > 0 ? changes.indexOf(true) : edits;
  // One rewrite shows no rhythm.
  const turn = rewrites > 1 ? (edits - idle) / rewrites : 0;
  return { edits, rewrites, isSettled: idle >= Math.max(MANY_EDITS, MISSED_TURNS * turn) };
}

/** What the saved versions of one file show, which typing does not change. */
function savedHistoryOf(versions: readonly Version[], path: string) {
  const sources = versions
    .flatMap(({ prompt }) => fileAt(prompt.assembly, path)?.source ?? [])
    .filter(({ text }, index, all) => text !== all[index + 1]?.text)
    .slice(-MAX_EDITS - 1)
    .reverse();
  const followWith = (undo: Undo) => memoizeText(10_000, (text) => follow(text, sources, undo));
  return { latest: sources[0], ofLine: followWith(undoLine), ofSection: followWith(undoSection) };
}

const savedHistoriesOf = memoize((versions: readonly Version[]) =>
  memoizeText(1000, (path) => savedHistoryOf(versions, path)),
);

/** The history of a line of `source`, or of the section that it heads. An unsaved rewrite counts. */
export function textHistoryOf(
  versions: readonly Version[],
  { path, source }: { path: string; source: SourceText },
  line: string,
  isSection: boolean,
): TextHistory {
  const { latest, ofLine, ofSection } = savedHistoriesOf(versions)(path);
  const text = isSection ? undoSection(line, source) : line;
  const saved = latest && text && (isSection ? undoSection : undoLine)(text, latest, source);
  if (!saved) return summarise([]);
  const changes = (isSection ? ofSection : ofLine)(saved);
  return summarise(saved === text ? changes : [true, ...changes]);
}
