// A rule's front matter, and which files its patterns match.
import { matcherWith } from '../../base/files/matches';
import { memoize, memoizeText } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import { FILE_START, spanOfMatch, type Span } from '../../base/text/spans';
import { isCatchAll, splitPatterns } from '../../toolkit/patterns';
import type { WrittenText } from '../../toolkit/skills-list';
import { headerOf, textField } from './front-matter';

const EXCLUDED_AGENTS: readonly unknown[] = ['coding-agent', 'cloud-agent'];
const MAX_CACHED_PATTERNS = 1000;

export interface RuleHeader {
  readonly patterns: readonly string[];
  readonly patternSpan: Span;
  readonly description?: WrittenText;
  /** Where `excludeAgent` names this agent. */
  readonly excludedAt?: Span;
}

/** Of front matter that is not YAML, only the first line with a scope is read. */
function salvaged(header: string): RuleHeader {
  const line = /(?<=^(?:applyTo|paths):)[ \t].*/m.exec(header);
  if (!line) return { patterns: [], patternSpan: FILE_START };
  const value = line[0].split(' #', 1).join('').trim();
  return {
    patterns: splitPatterns(/^(["'])(.*)\1$/.exec(value)?.[2] ?? value),
    patternSpan: spanOfMatch(line),
  };
}

export const ruleHeaderOf = memoize((source: SourceText): RuleHeader => {
  const { fields, fault, bodyStart } = headerOf(source);
  if (fault) return salvaged(source.text.slice(0, bodyStart));
  const { value, span = FILE_START } = fields.get('applyTo') ?? fields.get('paths') ?? {};
  const excluded = fields.get('excludeAgent');
  const isExcluded = [excluded?.value].flat().some((each) => EXCLUDED_AGENTS.includes(each));
  return {
    patterns:
      typeof value === 'string'
        ? splitPatterns(value)
        : [value].flat().filter((item) => typeof item === 'string'),
    patternSpan: span,
    description: textField(source, fields, 'description'),
    excludedAt: isExcluded ? excluded?.span : undefined,
  };
});

export const isScoped = ({ patterns }: RuleHeader): boolean => !patterns.every(isCatchAll);

const matcherOf = matcherWith({ dot: true, literalBrackets: false });

/** Respells what picomatch would read otherwise: groups, one choice in braces, and `**` in a name. */
const testOf = memoizeText(MAX_CACHED_PATTERNS, (glob) =>
  matcherOf(
    glob
      .replace(/\[!/g, '[^')
      .replace(/\{([^{},]*)\}/g, '$1')
      .replace(/[()|+@"]|^!/g, '\\$&')
      .replace(/(?<=[^/{,*])\*{2,}|\*{2,}(?=[^/},*])/g, '*')
      .replace(/\/\*\*$/, '/**/*'),
  ),
);

/** `path` starts from the root. Each pattern is tried on the file's name too, a negated one included. */
export function matches(written: string, path: string): boolean {
  const pattern = written.replace(/^\.\//, '');
  const isNegated = pattern.startsWith('!');
  const test = testOf(pattern.slice(Number(isNegated)));
  const subjects = [path, path.slice(path.lastIndexOf('/') + 1)];
  return subjects.some((subject) => test(subject) !== isNegated);
}
