// Tells Copilot CLI's own text from the user's in a main session's system prompt, by its tags.
import { TITLES } from './locations';

const SKILLS = ['\n<available_skills>\n', '\n</available_skills>\n'] as const;
const TOOLS_START = '\n<tools>\n';
const TOOLS_END = '\n</tools>';
const NOTIFICATIONS = '\n<system_notifications>\n';
const SESSION = '\n<session_context>\n';
const AGENT = ['\n<agent_instructions>\n', '\n</agent_instructions>'] as const;
const CLOSING_RULES = '\n<tool_calling>\n';

const BUILTIN_SKILL =
  /^<skill>\n {2}<name>(.*)<\/name>\n[^<]*<description>[^<]*<\/description>\n {2}<location>builtin<\/location>\n<\/skill>/gm;
const MORE_SKILLS = /(?:^|<\/skill>\n)([^<\n:]+: )[^\n]*$/;
/** A table that ends the files: five lines of prose and its head, then its rows. */
const lastTable = (firstColumn: string): RegExp =>
  new RegExp(
    String.raw`(?<=^|\n\n)((?:[^\n]+\n){5}\| ${firstColumn} \| File Path \| Description \|\n[-| ]+)((?:\n\| [^\n]* \|)+)\n*$`,
  );
const [RULE_TABLE, FOLDER_TABLE] = [lastTable('Pattern'), lastTable('Directory')];
const FOLDER_ROW = /^\n\| (.*?\/) \| '.*' \| (.*?)\1\*\*\/\* \|/;

type Titled = [title: string, text: string | undefined];

export interface CapturedText {
  /** Each under the title of the placeholder that it fills. */
  readonly builtins: ReadonlyMap<string, string | undefined>;
  readonly stable: string;
  readonly volatile: string;
}

/** From the end, as the files come before these tags and may hold them. So may an agent's text, after them. */
function sessionStart(text: string): number {
  const last = text.lastIndexOf(SESSION);
  const hasAgent = text.lastIndexOf(AGENT[1]) > last;
  return hasAgent ? text.lastIndexOf(SESSION, text.lastIndexOf(AGENT[0])) : last;
}

function inSkillList(list: string): Titled[] {
  return [
    ...Array.from(list.matchAll(BUILTIN_SKILL), ([entry, name = '']): Titled => [
      TITLES.skill(name),
      entry,
    ]),
    [TITLES.moreSkills, MORE_SKILLS.exec(list)?.[1]],
  ];
}

function amongFiles(block: string): Titled[] {
  const rules = RULE_TABLE.exec(block);
  const folders = FOLDER_TABLE.exec(block.slice(0, rules?.index));
  return [
    [TITLES.ruleTable, rules?.[1]],
    [TITLES.folderTable, folders?.[1]],
    [TITLES.folderNote, FOLDER_ROW.exec(folders?.[2] ?? '')?.[2]],
  ];
}

function afterFiles(text: string): Titled[] {
  const agent = text.indexOf(AGENT[0]);
  const end = agent < 0 ? text.indexOf(CLOSING_RULES) : agent;
  if (end < 0) return [[TITLES.session, text]];
  const rest = agent < 0 ? end : text.lastIndexOf(AGENT[1]) + AGENT[1].length;
  const introduction = text.slice(agent + AGENT[0].length).split('\n\n', 1)[0];
  return [
    [TITLES.session, text.slice(0, end)],
    [TITLES.agentIntroduction, agent < 0 ? undefined : introduction],
    [TITLES.closing, text.slice(rest + 1)],
  ];
}

/** Nothing for other text, a subagent's prompt included. */
export function parseSystemPrompt(text: string): CapturedText | undefined {
  const session = sessionStart(text);
  const tools = text.indexOf(TOOLS_START);
  const list = text.indexOf(SKILLS[0], tools);
  const listEnd = text.indexOf(SKILLS[1], list);
  const toolsEnd = text.indexOf(TOOLS_END, listEnd);
  const notifications = text.lastIndexOf(NOTIFICATIONS, session);
  const marks = [tools, list, listEnd, toolsEnd, notifications, session];
  if (marks.some((at, index) => at <= (marks[index - 1] ?? -1))) return undefined;

  const files = toolsEnd + TOOLS_END.length;
  const volatile = text.slice(session + 1);
  const builtins = new Map([
    [TITLES.lead, text.slice(0, tools).trimEnd()],
    [TITLES.tools, text.slice(tools + 1, list)],
    ...inSkillList(text.slice(list + SKILLS[0].length, listEnd)),
    [TITLES.moreTools, text.slice(listEnd + SKILLS[1].length, toolsEnd)],
    ...amongFiles(text.slice(files, notifications)),
    [TITLES.notifications, text.slice(notifications + 1, session).trimEnd()],
    ...afterFiles(volatile),
  ]);
  return { builtins, stable: text.slice(0, session).trimEnd(), volatile };
}
