// Compares the files that a rule was meant for with those that a harness takes it to be for.
import { memoize } from '../base/memoize';
import {
  isListed,
  looseFrontMatterOf,
  looseItemsOf,
  type LooseEntry,
} from '../base/syntax/loose-front-matter';
import { redact } from '../base/syntax/secrets';
import { editDistance } from '../base/text/edit-distance';
import { BOM } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { textAt, type Span } from '../base/text/spans';
import { abbreviate } from '../base/syntax/abbreviate';
import type { Finding, Severity } from '../model/finding';
import type { DiscoveryContext } from './context';
import { patternFlawOf, repairedPatterns, type PatternFlawKind } from './pattern-flaws';
import { isCatchAll, splitPatterns } from './patterns';

/** The `match` of a finding about the front matter. One about a pattern adds a space and that pattern. */
export const SCOPE = 'scope';
/** What one tool or another calls the key, without case, dashes and underscores. */
const KEYS = ['applyto', 'appliesto', 'paths', 'path', 'globs', 'glob'];
const MAX_QUOTED = 80;

export interface WrittenScope {
  /** More than one when the key is repeated. */
  readonly entries: readonly [LooseEntry, ...LooseEntry[]];
  readonly patterns: readonly string[];
}

function isScopeKey(key: string): boolean {
  const plain = key.toLowerCase().replace(/[-_ ]/g, '');
  return KEYS.includes(plain) || editDistance(plain, 'applyto') <= (plain.length === 7 ? 2 : 1);
}

const scopesIn = memoize((source: SourceText) =>
  (looseFrontMatterOf(source)?.entries ?? [])
    .filter(({ key }) => isScopeKey(key))
    .map((entry) => ({
      entry,
      patterns: looseItemsOf(textAt(source.text, entry.value)).flatMap(splitPatterns),
    })),
);

/** What a person would say the scope is: under that key, or else under one that stands for it. */
export function writtenScopeOf(source: SourceText, key: string): WrittenScope | undefined {
  const all = scopesIn(source);
  const first =
    all.find(({ entry }) => entry.key === key) ?? all.find(({ patterns }) => patterns.length > 0);
  if (!first) return undefined;
  const own = all.filter(({ entry }) => entry.key === first.entry.key);
  return {
    entries: own.map(({ entry }) => entry) as [LooseEntry],
    patterns: [...new Set(own.flatMap(({ patterns }) => patterns))],
  };
}

type HeaderFlawKind = 'byte-order-mark' | 'unclosed' | 'other-key' | 'list' | 'unquoted';

/** How one harness reads scopes. */
export interface ScopeDialect {
  /** The key to advise. */
  readonly key: string;
  /** What makes no difference to it, and so is never named as the cause. */
  readonly forgives: readonly (HeaderFlawKind | PatternFlawKind)[];
}

/** Why the scope is misread, and what to do, as a clause. */
function causeOf(source: SourceText, { entries }: WrittenScope, dialect: ScopeDialect): string {
  const { text } = source;
  const { key, forgives } = dialect;
  const { start = 0, isClosed } = looseFrontMatterOf(source) ?? {};
  const [entry] = entries;
  const value = textAt(text, entry.value);
  const minds = (kind: HeaderFlawKind): boolean => !forgives.includes(kind);
  if (start > Number(text.startsWith(BOM)))
    return 'its front matter must start on the very first line';
  if (start > 0 && minds('byte-order-mark'))
    return 'a byte order mark hides its front matter. Save it as UTF-8 without one';
  if (!isClosed && minds('unclosed')) return 'its front matter needs a closing "---"';
  if (entry.key !== key && minds('other-key')) return `the key must be ${key}, not ${entry.key}`;
  if (!entry.isSpaced) return `"${entry.key}:" needs a space after it`;
  if (isListed(value) && minds('list'))
    return `${key} is a list. Write one string, with commas between the patterns`;
  if (entries.length > 1) return `${entry.key} is given more than once. Join the patterns`;
  if (/^[{[*!]/.test(value) && !isListed(value) && minds('unquoted'))
    return `the value of ${entry.key} needs quotes`;
  return `${key} must be one quoted string, with commas between the patterns`;
}

/** A rule, as a harness has read it. */
export interface ScopedRule {
  readonly path: string;
  readonly source: SourceText;
  /** Those that the harness found. Empty when it found none. */
  readonly patterns: readonly string[];
  /** What comes of a misread scope, as in "is never attached by Heron". */
  readonly outcome: string;
  readonly severity?: Severity;
}

function spanOfPattern({ text }: SourceText, { entries }: WrittenScope, pattern: string): Span {
  const [{ value }] = entries;
  const at = textAt(text, value).indexOf(pattern);
  return at < 0 ? value : { start: value.start + at, end: value.start + at + pattern.length };
}

export const quotePattern = (pattern: string): string => `"${abbreviate(pattern, MAX_QUOTED)}"`;

/**
 * For front matter that the harness misreads, or else for each pattern that misses its files. The
 * latter name no harness, so that those which share a fault share one diagnostic.
 */
export function scopeFindings(
  { host, shown }: Pick<DiscoveryContext, 'host' | 'shown'>,
  root: string,
  { path, source, patterns, outcome, severity = 'warning' }: ScopedRule,
  dialect: ScopeDialect,
): Finding[] {
  const written = writtenScopeOf(source, dialect.key);
  if (!written) return [];
  const common = { code: 'not-loaded', severity, path } as const;
  if (written.patterns.some((pattern) => !patterns.includes(pattern))) {
    const message = `${shown(path)} ${outcome}: ${causeOf(source, written, dialect)}.`;
    return [{ ...common, span: written.entries[0].span, message, match: SCOPE }];
  }
  if (patterns.some(isCatchAll) && !patterns.some((each) => each.startsWith('!'))) return [];
  return written.patterns.flatMap((pattern): Finding | [] => {
    const flaw = patternFlawOf(host, root, pattern, dialect.forgives);
    if (!flaw) return [];
    const meant = flaw.repaired?.flatMap((each) => repairedPatterns(host, root, each)).join(',');
    const advice = meant ? `Write ${quotePattern(meant)}.` : 'Name only the files that it is for.';
    return {
      ...common,
      severity: flaw.kind === 'needs-extension' ? 'information' : severity,
      span: spanOfPattern(source, written, pattern),
      message: `The pattern ${quotePattern(pattern)} ${flaw.effect}. ${advice}`,
      match: `${SCOPE} ${redact(pattern)}`,
    };
  });
}
