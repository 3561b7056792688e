import type { SourceText } from '../host';
import { fileAt } from '../sent';
import { remember } from '../text/remember';
import type { Version } from './versions';

const MANY_COMMITS = 20;
/** Fewer commits will do when they reach this far back. */
const SOME_COMMITS = 8;
const LONG_MS = 30 * 24 * 60 * 60 * 1000;

const linesIn = (text: string): string[] => text.split('\n').map((line) => line.trim());
const lineSetOf = remember(({ text }: SourceText) => new Set(linesIn(text)));

/** The fewest recent versions that make a long time. None when all of them do not. */
const longStretchOf = remember((versions: readonly Version[]): Version[] => {
  let count = 0;
  const start = versions.findLastIndex(({ commits, since, subject }) => {
    count += commits;
    const age = subject.host.now.getTime() - since.getTime();
    return count >= MANY_COMMITS || (count >= SOME_COMMITS && age >= LONG_MS);
  });
  return start < 0 ? [] : versions.slice(start);
});

/** Whether every line of the text has been in that file for so long that nothing rewrites it. */
export function isLongUnchanged(versions: readonly Version[], path: string, text: string): boolean {
  const sources = longStretchOf(versions).map(
    ({ subject }) => fileAt(subject.assembly, path)?.source,
  );
  const lines = linesIn(text).filter(Boolean);
  const holdsAll = (source: SourceText | undefined): boolean =>
    source !== undefined && lines.every((line) => lineSetOf(source).has(line));
  return sources.length > 0 && [...new Set(sources)].every(holdsAll);
}
