// Rules whose scope is not what their author meant, and the fixes for those.
import { isFolder, listInside, relativePath } from '../../base/files/paths';
import { projectFolders, subfoldersHolding } from '../../base/files/project-folders';
import { looseFrontMatterOf } from '../../base/syntax/loose-front-matter';
import { redact } from '../../base/syntax/secrets';
import { listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import type { Fix } from '../../model/fix';
import { repairedPatterns } from '../../toolkit/pattern-flaws';
import { quotePattern, SCOPE, scopeFindings } from '../../toolkit/rule-scopes';
import { scopeFixes } from '../../toolkit/scope-fixes';
import { headerOf } from './front-matter';
import type { LaunchContext } from './launch';
import type { LoadedFile } from './load';
import { isBorrowed, NAME } from './locations';
import { ruleHeaderOf } from './rule-header';

const FORGIVES = ['byte-order-mark', 'list', 'dot-slash'] as const;
const FIRST_FOLDER = /^(?:\.\/)?([^*?[{!/\\.][^*?[{/\\]*)\//;
const UPPER_CASE_ENDING = /(?<=\*)\.[A-Z]{2,}$/;

const keyOf = (path: string): string => (isBorrowed(path) ? 'paths' : 'applyTo');

interface Miss {
  readonly cause: string;
  readonly meant: string;
}

/** A sound pattern that misses only because of how this project is laid out. */
function missOf(context: LaunchContext, { owner }: LoadedFile, pattern: string): Miss | undefined {
  const { host, root } = context;
  const ofCase = (meant: string): Miss => ({ cause: 'letter case counts', meant });
  const ending = UPPER_CASE_ENDING.exec(pattern)?.[0];
  if (ending) {
    const names = [root, ...projectFolders(host, root)].flatMap((each) => host.files.list(each));
    const isUsed = (text: string): boolean => names.some(({ name }) => name.endsWith(text));
    if (!isUsed(ending) && isUsed(ending.toLowerCase()))
      return ofCase(pattern.replace(UPPER_CASE_ENDING, ending.toLowerCase()));
  }
  const [head, first] = FIRST_FOLDER.exec(pattern) ?? [];
  const top = listInside(host, root).map(({ name }) => name);
  if (!head || !first || top.includes(first)) return undefined;
  const rest = pattern.slice(head.length);
  const twin = top.find((name) => name.toLowerCase() === first.toLowerCase());
  if (twin) return ofCase(`${twin}/${rest}`);
  const cause = "it is tried from the repository's root";
  if (owner && owner !== root)
    return isFolder(host, host.path.join(owner, first))
      ? { cause, meant: `${relativePath(host, root, owner)}/${first}/${rest}` }
      : undefined;
  const isBelow = subfoldersHolding(host, root, [first]).length > 0;
  return isBelow ? { cause, meant: `**/${first}/${rest}` } : undefined;
}

export function ruleFindings(context: LaunchContext, rule: LoadedFile): Finding[] {
  const { root, shown } = context;
  const { path, source, scope } = rule;
  const { patterns, patternSpan } = ruleHeaderOf(source);
  const severity = isBorrowed(path) ? 'information' : 'warning';
  const outcome =
    rule.patterns.length > 0 ? `misses files in ${NAME}` : `is always sent by ${NAME}`;
  const dialect = { key: keyOf(path), forgives: FORGIVES };
  const shared = scopeFindings(
    context,
    root,
    { path, source, patterns, outcome, severity },
    dialect,
  );
  if (shared.length > 0) return shared;

  const common = { code: 'not-loaded', severity, path } as const;
  const misses = (scope === 'project' ? rule.patterns : []).flatMap((pattern): Finding | [] => {
    const miss = missOf(context, rule, pattern);
    if (!miss) return [];
    const message = `The pattern ${quotePattern(pattern)} matches no file in ${NAME}, as ${miss.cause}. Write ${quotePattern(miss.meant)}.`;
    return { ...common, span: patternSpan, message, match: `${SCOPE} ${redact(pattern)}` };
  });
  const { fault } = headerOf(source);
  const lost = ['description', 'excludeAgent'].filter(
    (key) => fault && looseFrontMatterOf(source)?.entries.some((entry) => entry.key === key),
  );
  if (!fault || lost.length === 0) return misses;
  const message = `${NAME} ignores the ${listOf(lost)} of ${shown(path)}, as its front matter is not valid YAML: ${fault.error}. Put each value in quotes.`;
  // The shared fix quotes the patterns, which helps only if the fault is in them.
  const isInScope = fault.span.start >= patternSpan.start && fault.span.start < patternSpan.end;
  return [
    ...misses,
    {
      ...common,
      severity: 'information',
      span: fault.span,
      message,
      match: isInScope ? SCOPE : 'yaml',
    },
  ];
}

export function ruleFixes(
  context: LaunchContext,
  rule: LoadedFile,
  prompt: ResolvedPrompt,
  finding: Finding,
): Fix[] {
  const { host, root } = context;
  const key = keyOf(rule.path);
  const isMiss = rule.patterns.some(
    (each) => finding.match === `${SCOPE} ${redact(each)}` && missOf(context, rule, each),
  );
  const meant = (pattern: string): string[] =>
    repairedPatterns(host, root, missOf(context, rule, pattern)?.meant ?? pattern);
  const patterns = isMiss ? rule.patterns.flatMap(meant) : undefined;
  return scopeFixes(prompt, finding, { key, root, asList: key === 'paths', patterns });
}
