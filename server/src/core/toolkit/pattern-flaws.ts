// Ways to write a rule's pattern that miss the files it was meant for, and what to write instead.
import type { Host } from '../base/files/host';
import { isFolder, mayFollow } from '../base/files/paths';

export type PatternFlawKind =
  | 'run-together'
  | 'negated'
  | 'dot-slash'
  | 'absolute'
  | 'leading-slash'
  | 'spaced-braces'
  | 'extended'
  | 'brackets'
  | 'folder'
  | 'needs-extension';

export interface PatternFlaw {
  readonly kind: PatternFlawKind;
  /** Completes "The pattern X …". */
  readonly effect: string;
  /** Absent when no other spelling says the same. */
  readonly repaired?: readonly string[];
}

const BRACES = /\{[^{}]*\}/g;
const EXTENDED = /[+@]\(([^()]*)\)/g;

function namesFolder(host: Host, root: string, pattern: string): boolean {
  const name = pattern.replace(/^\*\*\//, '');
  if (/[*?{\0]/.test(name)) return false;
  const path = host.path.join(root, name);
  return mayFollow(host, root, path) && isFolder(host, path);
}

/** The first flaw that is not among those `forgiven`. Patterns start from `root`. */
export function patternFlawOf(
  host: Host,
  root: string,
  pattern: string,
  forgiven: readonly string[] = [],
): PatternFlaw | undefined {
  const flaw = (kind: PatternFlawKind, effect: string, ...repaired: string[]) =>
    !forgiven.includes(kind) && { kind, effect, repaired: repaired[0] ? repaired : undefined };
  const none = (cause: string): string => `matches no file, as ${cause}`;
  const tight = pattern.replace(BRACES, (group) => group.replace(/\s*([{,}])\s*/g, '$1'));
  const plain = pattern.replace(EXTENDED, (_, inner: string) => `{${inner.replaceAll('|', ',')}}`);
  const parts = tight.split(/[\s;]+/);
  const [top = '', home = ''] = [root, host.home].map(
    (folder) => `${folder.replaceAll(host.path.sep, '/')}/`,
  );
  const fromTop = pattern.startsWith(top) ? pattern.slice(top.length) : '';
  const inside = pattern.startsWith('/**') ? pattern.slice(1) : fromTop;
  // Web frameworks have folders such as app/[id].
  const route = /^.*\](?=\/|$)/.exec(pattern)?.[0] ?? '';
  const unbracketed = route.replace(/[[\]]/g, '?') + pattern.slice(route.length);
  const isAbsolute = inside !== '' || pattern.startsWith(home);
  return (
    (parts.length > 1 &&
      parts.every((part) => part.includes('*')) &&
      flaw('run-together', none('only a comma separates patterns'), ...parts)) ||
    (pattern.startsWith('!') &&
      flaw('negated', 'excludes nothing, as "!" cannot take files out of a rule')) ||
    (pattern.startsWith('./') &&
      flaw('dot-slash', none('it starts with "./"'), pattern.slice(2) || '**')) ||
    (isAbsolute && flaw('absolute', none('it is an absolute path'), inside)) ||
    (!isAbsolute &&
      pattern.startsWith('/') &&
      flaw('leading-slash', none('"/" is not the top of the project'), pattern.slice(1) || '**')) ||
    (tight !== pattern &&
      flaw('spaced-braces', 'misses files, as a space in braces is part of the name', tight)) ||
    (plain !== pattern && flaw('extended', none('choices are written {a,b}'), plain)) ||
    (route !== '' &&
      namesFolder(host, root, route) &&
      flaw(
        'brackets',
        none('brackets stand for one of the letters in them'),
        unbracketed + (route === pattern ? '/**' : ''),
      )) ||
    ((pattern.endsWith('/') || namesFolder(host, root, pattern)) &&
      flaw('folder', none('it names a folder'), pattern.replace(/\/?$/, '/**'))) ||
    (pattern === '**/*.*' &&
      flaw('needs-extension', 'waits for a file, unlike "**", which always applies', '**')) ||
    undefined
  );
}

/** The pattern with every slip put right, as any reader of globs would take it. */
export function repairedPatterns(host: Host, root: string, pattern: string): string[] {
  const { repaired } = patternFlawOf(host, root, pattern, ['needs-extension']) ?? {};
  return repaired?.flatMap((each) => repairedPatterns(host, root, each)) ?? [pattern];
}
