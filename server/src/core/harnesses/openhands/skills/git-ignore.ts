import picomatch from 'picomatch';
import { readIfPossible } from '../../../files/read-text';
import type { Host, SourceText } from '../../../host';
import { remember } from '../../../text/remember';

const MAX_BYTES = 64 * 1024;
/** A pattern with many stars can take very long to match, and no real one has that many. */
const MOST_STARS = 6;

interface Pattern {
  readonly matches: (path: string) => boolean;
  readonly isNegated: boolean;
  readonly isForFolders: boolean;
}

/** One .gitignore, and the folder that its patterns start from. */
export interface IgnoreFile {
  readonly folder: string;
  readonly patterns: readonly Pattern[];
}

const patternsIn = remember(({ text }: SourceText) =>
  text.split('\n').flatMap((untrimmed): Pattern[] => {
    const line = untrimmed.trim();
    const glob = line.replace(/^!/, '').replace(/\/$/, '');
    const anchored = glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`;
    if (!glob || !anchored || line.startsWith('#') || glob.split('*').length > MOST_STARS + 1)
      return [];
    const matches = picomatch(anchored.replace(/[()|]/g, '\\$&'), {
      dot: true,
      nobrace: true,
      noextglob: true,
      nonegate: true,
    });
    return [{ matches, isNegated: line.startsWith('!'), isForFolders: line.endsWith('/') }];
  }),
);

export function ignoreFileIn(host: Host, folder: string): IgnoreFile[] {
  if (!host.files.list(folder).some(({ name }) => name === '.gitignore')) return [];
  const source = readIfPossible(host, host.path.join(folder, '.gitignore'), MAX_BYTES);
  return source ? [{ folder, patterns: patternsIn(source) }] : [];
}

/** `files` are those above the path, outermost first. The last pattern that matches decides. */
export function isIgnored(
  { path: { sep } }: Host,
  files: readonly IgnoreFile[],
  path: string,
  isFolder: boolean,
): boolean {
  for (const { folder, patterns } of files.toReversed()) {
    const relative = path.slice(folder.length).split(sep).filter(Boolean).join('/');
    const last = patterns.findLast(
      ({ matches, isForFolders }) => (isFolder || !isForFolders) && matches(relative),
    );
    if (last) return !last.isNegated;
  }
  return false;
}
