// The file that replaces the core prompt.
import { mayFollow, NOT_FOLLOWED, resolveUserPath, samePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { spanOfMatch, type Span } from '../../base/text/spans';
import { fromSource, type Traced } from '../../base/text/traced';
import type { Template, Variable } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import type { Launch } from '../../contract/launch';
import { inlinePlaceholder, trimmed } from '../../toolkit/sections';
import type { LaunchContext } from './launch';
import { Loader, type LoadedFile } from './loader';
import { DOT_FOLDER, NAME, SYSTEM_PROMPT_VARIABLE } from './locations';

export interface SystemFile extends LoadedFile {
  /** Where it asks for the list of skills. In `body`, a placeholder stands for each. */
  readonly skillSlots: readonly Span[];
  readonly template: Template;
}

export const SKILLS_VARIABLE = 'AgentSkills';

const TOOLS =
  'activate_skill enter_plan_mode glob google_web_search grep_search invoke_agent list_background_processes list_directory read_background_output read_file replace run_shell_command update_topic web_fetch write_file';

const listing = (name: string, title: string): Variable => ({
  name,
  value: inlinePlaceholder(NAME, title),
  changes: `with the ${title.toLowerCase()} that are enabled`,
});

const VARIABLES: readonly Variable[] = [
  listing(SKILLS_VARIABLE, 'Skills'),
  listing('SubAgents', 'Subagents'),
  listing('AvailableTools', 'Tools'),
  ...TOOLS.split(' ').map((value) => ({
    name: `${value}_ToolName`,
    value,
    changes: 'only if the tool is switched off',
  })),
];

/** Any other name stays as it was typed. */
const USE = new RegExp(`\\$\\{(${VARIABLES.map(({ name }) => name).join('|')})\\}`, 'g');

function fill({ text }: SourceText): { body: Traced; template: Template } {
  const uses = Array.from(text.matchAll(USE), (match) => ({
    name: match[1] as string,
    span: spanOfMatch(match),
  }));
  const keptBefore = (index: number): Traced =>
    fromSource(text, {
      start: uses[index - 1]?.span.end ?? 0,
      end: uses[index]?.span.start ?? text.length,
    });
  const filled = uses.flatMap(({ name, span }, index): Traced => {
    const { value } = VARIABLES.find((each) => each.name === name) as Variable;
    return [...keptBefore(index), { kind: 'derived', text: value, from: span }];
  });
  return {
    body: trimmed([...filled, ...keptBefore(uses.length)]),
    template: { opening: '${', closing: '}', variables: VARIABLES, uses },
  };
}

/** With the real text of those variables that have one in `values`. */
export function withListings(
  file: SystemFile,
  values: Readonly<Record<string, string | undefined>>,
): SystemFile {
  const body = file.body.map((piece) => {
    const use = file.template.uses.find(
      ({ span }) => piece.kind === 'derived' && piece.from === span,
    );
    return { ...piece, text: values[use?.name ?? ''] ?? piece.text };
  });
  return { ...file, body: trimmed(body) };
}

function chosenPath(
  { host, cwd, home }: LaunchContext,
  value: string,
  usual: string,
): string | undefined {
  if (/^(?:0|false|)$/i.test(value)) return undefined;
  return /^(?:1|true)$/i.test(value) ? usual : resolveUserPath(host, cwd, value, home);
}

/** `undefined` when the core prompt stays. */
export function loadSystemFile(
  context: LaunchContext,
  launch: Launch,
  loader: Loader,
): SystemFile | undefined {
  const { host, cwd, env, isTrusted, findings } = context;
  const variable = env(SYSTEM_PROMPT_VARIABLE);
  const usual = host.path.join(cwd, DOT_FOLDER, 'system.md');
  const path = chosenPath(context, variable?.value.trim() ?? '', usual);
  if (host.files.stat(usual) && !(path && samePath(host, path, usual))) {
    const reason = `it replaces the core prompt only when ${SYSTEM_PROMPT_VARIABLE} is 1`;
    loader.exclude(usual, { reason, isFault: !variable && isTrusted });
  }
  if (!path) return undefined;

  const origin = variable?.origin ?? launch.locateOption('env');
  const refuse = (message: string): undefined => void findings.push(invalidConfig(origin, message));
  if (variable?.origin && !mayFollow(host, origin.path, path)) {
    return refuse(`${SYSTEM_PROMPT_VARIABLE} is not used: ${NOT_FOLLOWED}.`);
  }
  const source = readText(host, path) ?? { error: 'it does not exist' };
  if ('error' in source) {
    return refuse(
      `${SYSTEM_PROMPT_VARIABLE} names ${path}, but ${source.error}. ${NAME} then sends nothing; its core prompt is shown instead.`,
    );
  }

  const { body, template } = fill(source);
  loader.uses.push({ path, source, template, notes: ['replaces the core prompt'] });
  findings.push({
    code: 'preset-replaced',
    severity: 'information',
    path,
    span: linesOf(source).content(0),
    message: `This file replaces ${NAME}'s core prompt, and the safety rules in that go with it. To add to it instead, use ~/${DOT_FOLDER}/GEMINI.md.`,
  });
  const skillSlots = template.uses.flatMap(({ name, span }) =>
    name === SKILLS_VARIABLE ? span : [],
  );
  return { path, body, skillSlots, template };
}
