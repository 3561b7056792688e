// Rewrites a rule's scope in the form that every reader takes alike: a quoted string on one line.
import { promptAfter } from '../analysis/fixes/proof';
import { encodingFault } from '../base/files/encoding';
import { isSamePlace } from '../base/files/paths';
import { commentsIn, looseFrontMatterOf, type LooseEntry } from '../base/syntax/loose-front-matter';
import { BOM, lineEndOf, linesOf } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { textAt } from '../base/text/spans';
import { abbreviate } from '../base/syntax/abbreviate';
import type { ResolvedPrompt } from '../contract/harness';
import type { Finding } from '../model/finding';
import { disabledFix, insertion, recoded } from '../model/fix';
import type { Fix, TextEdit } from '../model/fix';
import { fileAt } from '../model/queries';
import { patternFlawOf, repairedPatterns } from './pattern-flaws';
import { SCOPE, writtenScopeOf } from './rule-scopes';

const MAX_LINE_IN_TITLE = 50;

/** Puts `line` in the place of the scope, or first in the front matter, which is made if need be. */
function editsFor(source: SourceText, replaced: readonly LooseEntry[], line: string): TextEdit[] {
  const { text } = source;
  const lineEnd = lineEndOf(text);
  const header = looseFrontMatterOf(source);
  const lines = linesOf(source);
  if (!header || (header.entries.length === 0 && (header.start > 0 || !header.isClosed))) {
    const added = ['---', line, '---', ''].join(lineEnd);
    return [{ span: { start: 0, end: lines.startOf(0) }, text: added }];
  }
  const top = lines.startOf(lines.lineAt(header.start) + 1);
  const [first, ...repeats] = replaced;
  const comments = replaced.flatMap(({ value }) => commentsIn(textAt(text, value)));
  const isOneLine = first && lines.lineAt(first.span.start) === lines.lineAt(first.span.end);
  const withComments = [line, ...comments].join(isOneLine ? ' ' : lineEnd);
  return [
    ...(header.start > 0 ? [{ span: { start: 0, end: header.start }, text: '' }] : []),
    first ? { span: first.span, text: withComments } : insertion(top, line + lineEnd),
    ...repeats.map(({ span }) => ({ span: lines.around(span), text: '' })),
  ];
}

export interface ScopeRepair {
  readonly key: string;
  /** What the patterns start from. */
  readonly root: string;
  /** True for a key whose readers all take a list. */
  readonly asList?: boolean;
  /** What to write, if not the present patterns with their slips put right. */
  readonly patterns?: readonly string[];
}

/** For a finding whose `match` starts with `SCOPE`. A rule with no scope gets one for every file. */
export function scopeFixes(prompt: ResolvedPrompt, finding: Finding, repair: ScopeRepair): Fix[] {
  const { host, assembly } = prompt;
  const { path, code, match } = finding;
  const { key, root, asList } = repair;
  const source = fileAt(assembly, path)?.source;
  if (!source || match?.split(' ')[0] !== SCOPE || encodingFault(source)) return [];
  const { entries = [], patterns: written = [] } = writtenScopeOf(source, key) ?? {};
  // Where an unclosed block ends is the author's to say.
  if (written.length > 0 && !looseFrontMatterOf(source)?.isClosed) return [];
  const flaw =
    match === SCOPE ? undefined : patternFlawOf(host, root, match.slice(SCOPE.length + 1));
  if (flaw && !flaw.repaired && !repair.patterns) return [];

  // These widen the rule to every request, which is a guess at what was meant.
  const isWidened = written.length === 0 || flaw?.kind === 'needs-extension';
  const patterns =
    repair.patterns ??
    (isWidened
      ? ['**']
      : [...new Set(written.flatMap((each) => repairedPatterns(host, root, each)))]);
  const value = asList
    ? `[${patterns.map((each) => JSON.stringify(each)).join(', ')}]`
    : JSON.stringify(patterns.join(','));
  const line = `${key}: ${value}`;
  const quoted = abbreviate(line, MAX_LINE_IN_TITLE);
  const mending = looseFrontMatterOf(source)?.start
    ? 'Start the file with its front matter'
    : `Write ${quoted}`;
  const title = isWidened ? `Apply it always, with ${quoted}` : mending;

  // Under its other name, a linked file may need the key that it has.
  const isShared =
    host.files.stat(path)?.isLink ||
    assembly.files.some((each) => each.path !== path && isSamePlace(host, each.path, path));
  const replaced = entries.filter((entry) => entry.key === key || !isShared);
  const change = { path, source, edits: editsFor(source, replaced, line) };
  const changes = [source.text.startsWith(BOM) ? recoded(change) : change];
  const after = promptAfter(prompt, changes);
  const remains = [...after.discovery.findings, ...(after.discovery.check?.(after) ?? [])].some(
    (each) => each.path === path && each.code === code && each.match === match,
  );
  if (remains) return [disabledFix(title, 'The front matter would still be misread.')];
  return [{ title, changes, grade: isWidened || repair.patterns ? 'manual' : 'safe' }];
}
