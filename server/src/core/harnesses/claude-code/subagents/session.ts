// What a subagent is sent in place of the main session's prompt, and what it goes without.
import type { Span } from '../../../base/text/spans';
import { fromSource, generated, type Traced } from '../../../base/text/traced';
import { invalidConfig } from '../../../model/finding';
import { withoutImports } from '../../../toolkit/imports';
import { filePart, joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, trimmed } from '../../../toolkit/sections';
import { FIRST_MESSAGE, tokensIn } from '../builtins';
import { frontMatterOf, headerOf } from '../header';
import type { LaunchContext } from '../launch';
import { fieldsOf, isOn } from '../skills/fields';
import { kindNote } from '../skills/list';
import type { Skills } from '../skills/load';
import type { Found } from '../skills/search';
import { ALL_TOOLS } from './built-in';
import { stringField, type Subagent } from './load';
import { describeTools, hasTool, namesAt } from './tools';

/** What follows the body of one of the user's, in characters. */
const NOTES = 1660;
const FILLED_IN = /\$ARGUMENTS|\$\{CLAUDE_SKILL_DIR\}/g;

export interface SubagentSession {
  readonly systemPrompt: PromptFragment;
  /** The skills whose whole text follows the task. */
  readonly preloaded?: PromptFragment;
  readonly toolTokens?: number;
  readonly hasGitStatus: boolean;
  /** These complete "X is not loaded: …". */
  readonly whyNoInstructions?: string;
  readonly whyNoSkills?: string;
}

export function modelOf(subagent: Subagent): string | undefined {
  const model = 'source' in subagent ? stringField(subagent.source, 'model')?.text : undefined;
  return model === 'inherit' ? undefined : model;
}

/** A skill as it is sent when it is called with no arguments. */
function preload({ host }: LaunchContext, skill: Found): PromptFragment {
  const { path, source, scope, name, kind } = skill;
  const { text } = source;
  const folder = host.path.dirname(path);
  const body: Traced[] = [];
  let start = headerOf(source).bodyStart;
  for (const { 0: word, index } of text.matchAll(FILLED_IN)) {
    if (index < start) continue;
    const from: Span = { start: index, end: index + word.length };
    const value = word === '$ARGUMENTS' ? '' : folder;
    body.push(fromSource(text, { start, end: index }), [{ kind: 'derived', text: value, from }]);
    start = from.end;
  }
  body.push(fromSource(text, { start, end: text.length }));
  const tags = `<command-message>${name}</command-message>\n<command-name>${name}</command-name>\n<skill-format>true</skill-format>\n\n`;
  const base = generated(kind === 'skill' ? `Base directory for this skill: ${folder}\n\n` : '');
  const causes = [frontMatterOf(source)];
  const use = { path, source, scope, causes, notes: [kindNote(skill), 'preloaded'] };
  return filePart(FIRST_MESSAGE.volatile, use, [...base, ...body.flat()], { opening: tags });
}

const skillsNamedBy = ({ source, place }: Found, { all }: Skills) =>
  namesAt(source, 'skills').map((name) => ({
    name,
    skill: all.find((each) => each.name === name || each.name === `${place.plugin}:${name}`),
  }));

/** A name that is not found here may be a plugin's or the user's, so only a hidden skill is a fault. */
export function checkPreloads({ findings }: LaunchContext, subagent: Found, skills: Skills): void {
  const span = headerOf(subagent.source).fields.get('skills')?.span;
  if (!span) return;
  for (const { name, skill } of skillsNamedBy(subagent, skills)) {
    if (!skill || !fieldsOf(skill.source).isManual) continue;
    const message = `The subagent ${subagent.name} does not get the skill ${name}, which sets disable-model-invocation.`;
    const finding = invalidConfig({ path: subagent.path, span }, message);
    findings.push({ ...finding, severity: 'warning', match: name });
  }
}

export function sessionOf(
  context: LaunchContext,
  subagent: Subagent,
  skills: Skills,
): SubagentSession {
  const who = `the subagent ${subagent.name}`;
  const noSkills = `${who} does not have the Skill tool`;
  if (!('source' in subagent)) {
    const { prompt, tools, isLean, lacksSkills } = subagent;
    return {
      systemPrompt: joinParts([
        builtinSection('stable', 'System prompt', tokensIn(prompt), { variant: subagent.name }),
      ]),
      toolTokens: tokensIn(tools),
      hasGitStatus: !isLean,
      whyNoInstructions: isLean ? `${who} starts without instruction files` : undefined,
      whyNoSkills: lacksSkills ? noSkills : undefined,
    };
  }
  const { path, source, scope } = subagent;
  const { body } = withoutImports(subagent, headerOf(source).bodyStart);
  const use = { path, source, scope, causes: [frontMatterOf(source)], notes: [kindNote(subagent)] };
  const preloaded = skillsNamedBy(subagent, skills).flatMap(({ skill }) =>
    skill && !fieldsOf(skill.source).isManual ? preload(context, skill) : [],
  );
  return {
    systemPrompt: joinParts([
      filePart('stable', use, trimmed(body)),
      builtinSection('stable', 'Notes for subagents', tokensIn(NOTES)),
    ]),
    preloaded: joinParts(preloaded),
    toolTokens: describeTools(source) === 'All tools' ? tokensIn(ALL_TOOLS) : undefined,
    hasGitStatus: true,
    whyNoInstructions: isOn(source, 'omitClaudeMd') ? `${who} sets omitClaudeMd` : undefined,
    whyNoSkills: hasTool(source, 'Skill') ? undefined : noSkills,
  };
}
