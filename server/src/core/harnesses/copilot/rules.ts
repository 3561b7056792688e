// Finds the rules, and tells which of them a request gets.
import { glob } from '../../base/files/glob';
import type { Host } from '../../base/files/host';
import { matcherWith } from '../../base/files/matches';
import { isFolder, listInside, relativePath } from '../../base/files/paths';
import { searchOnce } from '../../base/files/project-folders';
import { readText } from '../../base/files/read-text';
import { leadsToFolder, walkFolders } from '../../base/files/walk';
import { memoize } from '../../base/memoize';
import { depthFirst } from '../../base/text/order';
import type { SourceText } from '../../base/text/source';
import { FILE_START } from '../../base/text/spans';
import { byDesign, commonFault, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { isCatchAll, splitPatterns } from '../../toolkit/patterns';
import { describePatterns, LOOKS_LIKE_RULE } from '../../toolkit/rule-folders';
import { withinFileLimit, withRuleEnding } from '../../toolkit/rule-folders';
import { writtenScopeOf } from '../../toolkit/rule-scopes';
import type { Listable, WrittenText } from '../../toolkit/skills-list';
import { headerOf, stringIn } from './header';
import { homeFirst, placesOf, type LaunchContext, type Place } from './launch';
import { isClaudeRule, isRule, NAME, RULE_ENDING } from './locations';

const MAX_DEPTH = 5;
/** How much deeper a rule that is not read is still looked for. */
const EXTRA_DEPTH = 3;

export interface Rule extends Listable {
  /** As the index gives it. */
  readonly pattern?: WrittenText;
  readonly patterns: readonly string[];
  readonly isAttached: boolean;
  /** When it is attached, in a few words. */
  readonly trigger: string;
}

const matcherOf = matcherWith({
  dot: true,
  nocase: true,
  noextglob: true,
  nonegate: true,
  literalBrackets: false,
});

/** VS Code tries a pattern on the whole path, and its parentheses are only characters. */
export function matches(host: Host, pattern: string, path: string): boolean {
  if (/(?:^|\/)\.\//.test(pattern)) return false;
  const anywhere = /^(?:\*\*)?\//.test(pattern) ? pattern : `**/${pattern}`;
  const whole = path.replaceAll(host.path.sep, '/').replace(/^(?!\/)/, '/');
  return matcherOf(anywhere.replace(/[()|"\\]/g, '\\$&'))(whole);
}

/** Depth first, as each folder is listed. */
function filesAt({ host }: LaunchContext, { path, base, isDefault }: Place): readonly string[] {
  const inOrder = (paths: string[]): string[] => paths.sort(depthFirst(host.path.sep));
  const pattern = relativePath(host, base, path);
  if (!isFolder(host, path) && !/[*?[{]/.test(pattern)) return host.files.stat(path) ? [path] : [];
  return searchOnce(host, [NAME, path, isDefault], () => {
    if (!isFolder(host, path))
      return inOrder([pattern, `${pattern}/**`].flatMap((each) => glob(host, base, each).paths));
    const maxDepth = MAX_DEPTH + (isDefault ? EXTRA_DEPTH : 0);
    const files = walkFolders(host, path, { maxDepth, followsLinks: true }).paths.flatMap(
      (folder) =>
        listInside(host, folder)
          .filter((item) => LOOKS_LIKE_RULE.test(item.name) && !leadsToFolder(host, folder, item))
          .map(({ name }) => host.path.join(folder, name)),
    );
    return inOrder(files);
  });
}

const claudePatternOf = memoize((source: SourceText): WrittenText | undefined => {
  const header = headerOf(source);
  return header?.has('paths') === false ? { text: '**', span: FILE_START } : header?.get('paths');
});

function ruleOf(context: LaunchContext, path: string, source: SourceText): Rule {
  const { host, attached, shown, scopeOf, whyOff } = context;
  const pattern = isClaudeRule(path) ? claudePatternOf(source) : stringIn(source, 'applyTo');
  const isBare = isClaudeRule(path) && !headerOf(source);
  const patterns = isBare ? ['**'] : splitPatterns(pattern?.text ?? '');
  const isAlways = patterns.some(isCatchAll);
  const file = attached.find((each) => patterns.some((one) => matches(host, one, each)));
  const off = whyOff('chat.includeApplyingInstructions');
  function describeTrigger(): string {
    if (off || patterns.length === 0)
      return `only listed, as ${off?.reason ?? 'it has no pattern'}`;
    if (isAlways) return 'sent with every request';
    if (file) return `sent because ${shown(file)} is attached`;
    return `sent when you attach a file that matches ${describePatterns(patterns)}`;
  }
  const trigger = describeTrigger();
  const isAttached = !off && (isAlways || file !== undefined);
  return { path, source, scope: scopeOf(path), pattern, patterns, isAttached, trigger };
}

/** A page that lies among the rules may be one that they send the agent to. */
function whyMisnamed(host: Host, { path, source }: Listable, rules: readonly Rule[]) {
  const name = host.path.basename(path);
  if (isClaudeRule(path)) return byDesign(`${NAME} reads only .md files there, and no README.md`);
  const reason = `${NAME} reads only rules whose names end in ${RULE_ENDING}`;
  const properName = withRuleEnding(name, RULE_ENDING);
  const isMeant = /instruct/i.test(name) || writtenScopeOf(source, 'applyTo') !== undefined;
  const isPage = () =>
    /^(?:readme|index|_)/i.test(name) || rules.some((rule) => rule.source.text.includes(name));
  return !isMeant && (isPage() || !source.text.trim())
    ? byDesign(reason)
    : { ...commonFault(reason), properName };
}

export function findRules(context: LaunchContext): { rules: Rule[]; unread: FileUse[] } {
  const { host, profile, scopeOf } = context;
  const prompts = profile && { path: host.path.join(profile, 'prompts'), base: profile };
  const places = homeFirst(
    placesOf(context, 'chat.instructionsFilesLocations'),
    prompts ? [{ ...prompts, isDefault: false, isInHome: true }] : [],
  );
  const found = places.flatMap((place) =>
    filesAt(context, place)
      .filter((path) => (place.isDefault && !place.exclusion) || isRule(host, path))
      .map((path) => ({ path, place })),
  );
  const rules = new Map<string, Rule>();
  const [unread, misnamed]: [FileUse[], Listable[]] = [[], []];
  for (const { path, place } of withinFileLimit(context, found)) {
    const [source, scope] = [readText(host, path), scopeOf(path)];
    if (!source || rules.has(path)) continue;
    const depth = place.isDefault ? relativePath(host, place.path, path).split('/').length - 1 : 0;
    const tooDeep =
      depth > MAX_DEPTH && commonFault(`${NAME} looks only ${MAX_DEPTH} subfolders deep`);
    const exclusion = place.exclusion ?? tooDeep;
    if ('error' in source) unread.push({ path, scope, exclusion: fault(source.error) });
    else if (!isRule(host, path)) misnamed.push({ path, source, scope });
    else if (exclusion) unread.push({ path, source, scope, exclusion });
    else rules.set(path, ruleOf(context, path, source));
  }
  const all = [...rules.values()];
  const others = misnamed.map((file) => ({ ...file, exclusion: whyMisnamed(host, file, all) }));
  return { rules: all, unread: [...unread, ...others] };
}
