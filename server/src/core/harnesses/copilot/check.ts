// Findings about files that are read, and still do not reach the model as their author meant.
import { firstLine } from '../../analysis/rules/describe';
import { fileThatPointsTo } from '../../analysis/rules/pointers';
import { secretsInOptions } from '../../analysis/rules/secret-in-prompt';
import { ancestors, isWithin } from '../../base/files/paths';
import { looseFrontMatterOf } from '../../base/syntax/loose-front-matter';
import { BOM, isBlank } from '../../base/text/lines';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { causedBy, type Finding } from '../../model/finding';
import type { Fix } from '../../model/fix';
import { fileAt, sentInstructions } from '../../model/queries';
import { quotePattern, SCOPE, scopeFindings, writtenScopeOf } from '../../toolkit/rule-scopes';
import { scopeFixes } from '../../toolkit/scope-fixes';
import { SKILL_FILE } from '../../toolkit/skills-folder';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import { headerOf, stringIn } from './header';
import type { LaunchContext } from './launch';
import { linkFindings } from './links';
import { isClaudeRule, isOwn, NAME } from './locations';
import { matches, type Rule } from './rules';

const keyFor = (path: string): string => (isClaudeRule(path) ? 'paths' : 'applyTo');

const rootOf = ({ host, roots, folder }: LaunchContext, path: string): string =>
  roots.find((root) => isWithin(host, root, path)) ?? folder;

function unscoped(prompt: ResolvedPrompt, { source }: Rule, file: InputFile): Finding[] {
  if (file.role !== 'listed' || isBlank(source.text) || isClaudeRule(file.path)) return [];
  // A description, or a line in another file, is how a rule is offered for the model to choose.
  const isOffered = stringIn(source, 'description') ?? fileThatPointsTo(prompt, file.path);
  const message = `${file.title} has no applyTo, so ${NAME} only lists it, and the model must choose to open it. Copilot CLI always sends it. To have it sent in both, add applyTo: "**".`;
  const severity = isOffered ? 'information' : 'warning';
  return [
    { code: 'not-loaded', severity, path: file.path, span: firstLine(file), message, match: SCOPE },
  ];
}

/** "src/**" is tried on the whole path, and so covers all of a project that lies in ~/src. */
function tooWide({ host, shown }: LaunchContext, root: string, rule: Rule): Finding[] {
  return rule.patterns.flatMap((pattern): Finding | [] => {
    const head = /^(?:\*\*\/)?([^*/][^*]*)\/\*\*/.exec(pattern)?.[1];
    const above = head && ancestors(host, root).find((each) => matches(host, head, each));
    if (!above || !rule.pattern || rule.scope === 'user') return [];
    const message = `The pattern ${quotePattern(pattern)} matches in all of this project, as ${NAME} tries it on the whole path, which includes ${above === root ? root : shown(above)}.`;
    const {
      path,
      pattern: { span },
    } = rule;
    return { code: 'invalid-config', severity: 'information', path, span, message, match: head };
  });
}

function ofRule(context: LaunchContext, prompt: ResolvedPrompt, rule: Rule): Finding[] {
  const { path, source, patterns } = rule;
  const [root, key, file] = [rootOf(context, path), keyFor(path), fileAt(prompt.assembly, path)];
  const written = writtenScopeOf(source, key);
  if (!written?.patterns.length) return file ? unscoped(prompt, rule, file) : [];
  const isUnscoped = isClaudeRule(path) && !headerOf(source)?.has(key);
  const outcome = isUnscoped
    ? `is sent with every request of ${NAME}`
    : `is never attached by ${NAME}${patterns.length > 0 ? ' for some of its patterns' : ''}`;
  // A link there shares one of its own rules with another agent.
  const isForIt = written.entries[0].key === 'applyTo' && !context.host.files.stat(path)?.isLink;
  const severity = isOwn(path) || isForIt ? 'warning' : 'information';
  const forgives = [
    'unclosed',
    'absolute',
    ...(isClaudeRule(path) ? (['list'] as const) : []),
  ] as const;
  const isHarmless = isUnscoped && written.patterns.includes('**');
  return [
    ...(isHarmless
      ? []
      : scopeFindings(context, root, { ...rule, outcome, severity }, { key, forgives })),
    ...tooWide(context, root, rule),
  ];
}

function ofSkill(file: InputFile): Finding[] {
  const { path, title, source } = file;
  if (!source || stringIn(source, 'description')) return [];
  const whyHidden = source.text.startsWith(`${BOM}---`)
    ? 'A byte order mark hides its front matter: save it as UTF-8 without one'
    : 'Its front matter must start on the very first line';
  const cause = looseFrontMatterOf(source)?.start
    ? whyHidden
    : 'Give it a "description" in its front matter';
  const message = `${NAME} lists ${title} with no description, so the model cannot tell when to use it. ${cause}.`;
  const severity = isOwn(path) ? 'warning' : 'information';
  return [{ code: 'not-loaded', severity, path, span: firstLine(file), message }];
}

export function check(
  context: LaunchContext,
  rules: readonly Rule[],
  prompt: ResolvedPrompt,
): Finding[] {
  const { host, folder, folders, options, whyOff } = context;
  const { files } = prompt.assembly;
  const off = whyOff('chat.includeApplyingInstructions');
  const skills = files.filter(
    ({ path, role, status }) =>
      role === 'listed' && status === 'whole' && host.path.basename(path) === SKILL_FILE,
  );
  const switchedOff = rules.flatMap(({ path, patterns }): Finding | [] => {
    const file = fileAt(prompt.assembly, path);
    if (!off || patterns.length === 0 || file?.role !== 'listed') return [];
    const describe = (titles: string): string => `${NAME} never attaches ${titles}: ${off.reason}.`;
    const item = { path, span: firstLine(file), title: file.title };
    const caused = causedBy({ key: off.reason, item, describe });
    return { code: 'not-loaded', severity: 'information', match: 'off', ...caused };
  });
  // In an editor, each of the window's other folders reports its own.
  const isAnothers = ({ path }: Finding): boolean =>
    !options.folders &&
    !isWithin(host, folder, path) &&
    folders.some((each) => isWithin(host, each, path));
  return [
    ...rules.flatMap((rule) => ofRule(context, prompt, rule)),
    ...switchedOff,
    ...skills.flatMap(ofSkill),
    ...sentInstructions(prompt.assembly).flatMap((file) => linkFindings(context, prompt, file)),
    ...unfollowedImports(prompt).map((each): Finding =>
      isOwn(each.path) ? each : { ...each, severity: 'information' },
    ),
    ...secretsInOptions(prompt),
  ].filter((finding) => !isAnothers(finding));
}

export function quickFixes(
  context: LaunchContext,
  prompt: ResolvedPrompt,
  finding: Finding,
): Fix[] {
  const { path } = finding;
  const repair = { key: keyFor(path), root: rootOf(context, path), asList: isClaudeRule(path) };
  return scopeFixes(prompt, finding, repair);
}
