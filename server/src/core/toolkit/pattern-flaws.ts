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

/** Each repair takes one slip away, and a pattern such as "././…" may have thousands. */
const MAX_REPAIRS = 20;
const BRACES = /\{[^{}]*\}/g;
const EXTENDED = /[+@]\(([^()]*)\)/g;

function namesFolder(host: Host, root: string, pattern: string): boolean {
  const name = pattern.replace(/^\*\*\//, '');
  if (/[*?{\0]/.test(name)) return false;
  const path = host.path.join(root, name);
  return mayFollow(host, root, path) && isFolder(host, path);
}

/** In the order in which they are reported. Patterns start from `root`. */
function* flawsOf(host: Host, root: string, pattern: string): Generator<PatternFlaw> {
  const flaw = (kind: PatternFlawKind, effect: string, ...repaired: string[]): PatternFlaw => ({
    kind,
    effect,
    repaired: repaired[0] ? repaired : undefined,
  });
  const none = (cause: string): string => `matches no file, as ${cause}`;

  const tight = pattern.replace(BRACES, (group) => group.replace(/\s*([{,}])\s*/g, '$1'));
  const parts = tight.split(/[\s;]+/);
  if (parts.length > 1 && parts.every((part) => part.includes('*')))
    yield flaw('run-together', none('only a comma separates patterns'), ...parts);
  if (pattern.startsWith('!'))
    yield flaw('negated', 'excludes nothing, as "!" cannot take files out of a rule');
  if (pattern.startsWith('./'))
    yield flaw('dot-slash', none('it starts with "./"'), pattern.slice(2) || '**');

  const [top = '', home = ''] = [root, host.home].map(
    (folder) => `${folder.replaceAll(host.path.sep, '/')}/`,
  );
  const fromTop = pattern.startsWith(top) ? pattern.slice(top.length) : '';
  const inside = pattern.startsWith('/**') ? pattern.slice(1) : fromTop;
  if (inside !== '' || pattern.startsWith(home))
    yield flaw('absolute', none('it is an absolute path'), inside);
  else if (pattern.startsWith('/'))
    yield flaw(
      'leading-slash',
      none('"/" is not the top of the project'),
      pattern.slice(1) || '**',
    );

  if (tight !== pattern)
    yield flaw('spaced-braces', 'misses files, as a space in braces is part of the name', tight);
  const plain = pattern.replace(EXTENDED, (_, inner: string) => `{${inner.replaceAll('|', ',')}}`);
  if (plain !== pattern) yield flaw('extended', none('choices are written {a,b}'), plain);

  // Web frameworks have folders such as app/[id].
  const route = /^.*\](?=\/|$)/.exec(pattern)?.[0];
  if (route && namesFolder(host, root, route)) {
    const meant = route.replace(/[[\]]/g, '?') + (pattern.slice(route.length) || '/**');
    yield flaw('brackets', none('brackets stand for one of the letters in them'), meant);
  }
  if (pattern.endsWith('/') || namesFolder(host, root, pattern))
    yield flaw('folder', none('it names a folder'), pattern.replace(/\/?$/, '/**'));
  if (pattern === '**/*.*')
    yield flaw('needs-extension', 'waits for a file, unlike "**", which always applies', '**');
}

/** The first flaw that is not among those `forgiven`. */
export function patternFlawOf(
  host: Host,
  root: string,
  pattern: string,
  forgiven: readonly string[] = [],
): PatternFlaw | undefined {
  for (const flaw of flawsOf(host, root, pattern)) if (!forgiven.includes(flaw.kind)) return flaw;
  return undefined;
}

/** The pattern with every slip put right, as any reader of globs would take it. */
export function repairedPatterns(
  host: Host,
  root: string,
  pattern: string,
  left = MAX_REPAIRS,
): string[] {
  if (left === 0) return [pattern];
  const { repaired } = patternFlawOf(host, root, pattern, ['needs-extension']) ?? {};
  return repaired?.flatMap((each) => repairedPatterns(host, root, each, left - 1)) ?? [pattern];
}
