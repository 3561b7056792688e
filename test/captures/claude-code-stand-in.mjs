// Requests and transcripts in Claude Code's format, with prose of our own.
import { pathOf, ROOT } from '../support/workspace.mjs';

export const TIME = '2026-03-04T09:15:00.000Z';
export const WORDS = 'words-of-the-conversation';
export const [NEWER, OLDER] = ['claude-opus-5-6', 'claude-sonnet-4-5'];
export const TOOLS = [{ name: 'Read', description: 'Reads.', input_schema: {} }];
export const PROJECT_DATA = '../.claude/projects/-home-ada-agent';
export const MEMORY = `${PROJECT_DATA}/memory/MEMORY.md`;
export const STYLE = '.claude/output-styles/terse.md';
export const SETTINGS = '.claude/settings.json';
export const STAMP = 'x-anthropic-billing-header: cc_version=2.1.400.abc;';
export const LABELS = {
  '../.claude/CLAUDE.md': 'your global rules',
  'CLAUDE.md': 'project rules',
  'soil.md': 'project rules',
  '.claude/rules/b.md': 'project rules',
  '.claude/rules/a.md': 'project rules',
  'CLAUDE.local.md': 'private rules',
};

const IDENTITY = 'A stand-in for Claude.';
const PROMPT = ['\nTend the orchard.', '# Tools\nKeep them sharp.'];
const NOTE = '[no heading of ours] ';
const BUNDLED = ['- dataviz: Draws.\nAlso colours.', '- a-new-one: Is new.', '- init: Starts.'];

export const described = (name, description = `About ${name}.`) =>
  `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\nBody.\n`;

export const wrap = (text) => `<system-reminder>\n${text}\n</system-reminder>`;

function entriesOf(files, pattern) {
  return Object.keys(files)
    .sort()
    .flatMap((path) => {
      const name = pattern.exec(path)?.[1];
      const description = name && JSON.parse(/description: (.*)/.exec(files[path])[1]);
      return name ? `- ${name}: ${description}` : [];
    });
}

const namesOf = (lines) => lines.map((line) => /^- (.+?): /.exec(line)[1]);

/** Each as [type, text, whether it is always in the user's message, the attachment's fields]. */
function attachmentsOf(files, { model = NEWER, cwd = ROOT, pluginSkills = [] }) {
  const isLoaded = (name) => name !== 'soil.md' || files['CLAUDE.md']?.includes('@soil.md');
  const loaded = Object.keys(LABELS).filter((name) => files[name]?.trim() && isLoaded(name));
  const block = loaded.map(
    (name) =>
      `Contents of ${pathOf(name)} (${LABELS[name]}):\n\n${files[name].trim().replace(/^(?=Contents of)/gm, NOTE)}`,
  );
  const skills = [...entriesOf(files, /skills\/(.+)\/SKILL/), ...pluginSkills, ...BUNDLED];
  const own = entriesOf(files, /agents\/(.+)\.md/).map((line) => `${line} (Tools: All tools)`);
  const agents = ['- Explore: Looks. (Tools: *)', '- Plan: Plans. (Tools: *)', ...own].sort(
    (a, b) => a.localeCompare(b),
  );
  const style = files[SETTINGS]?.includes('terse') && files[STYLE].trim();
  const memory = files[MEMORY]?.trim().replace(/^(?=[^])/gm, '> ');
  return [
    ['hook_success', `SessionStart:startup hook success: ${WORDS}`],
    ['environment', `# Environment\nHere:\n - Primary working directory: ${cwd}`],
    ['model', 'You are powered by apples.', false, { identity: { modelId: model } }],
    style && ['output_style_instructions', `# Output Style: terse\n${style}`],
    [
      'agent_listing_delta',
      `Our agent types:\n${agents.join('\n')}\n\nShare the work.`,
      false,
      { addedTypes: namesOf(agents), builtInTypes: ['Explore', 'Plan'] },
    ],
    [
      'skill_listing',
      `For the Skill tool:\n\n${skills.join('\n')}`,
      false,
      { names: namesOf(skills) },
    ],
    style && ['output_style', 'terse output style is active.'],
    ['selected_lines_in_ide', `The selection:\n\n- ${WORDS}: yes`],
    ['hook_success', `UserPromptSubmit hook success: ${WORDS}\n\nContents of /x (y):\n\n${WORDS}`],
    block.length > 0 && ['instructions', `Rules follow.\n\n${block.join('\n\n')}`, true],
    memory && [
      'instructions',
      `Notes follow.\n\nContents of ${pathOf(MEMORY)} (your memory):\n\nIt is quoted.\n\n${memory}`,
      true,
    ],
    ['date', "Today's date is 2026-03-04."],
    ['remote_session_change', 'Attribution for nobody.', true],
  ].filter(Boolean);
}

function layOut(files, options, isKept = () => true) {
  const all = attachmentsOf(files, options).filter(isKept);
  const isUsers = ([, , always]) => always || options.model === OLDER;
  return {
    first: all.filter(isUsers).map(([, text]) => wrap(text)),
    later: all.filter((each) => !isUsers(each)).map(([, text]) => text),
  };
}

/** The prompt alone, as one text, without the line that has the version. */
export function promptOf(files, options = {}) {
  const { first, later } = layOut(files, options, ([type]) => !/hook|ide/.test(type));
  return [IDENTITY, ...PROMPT, ...first, ...later].join('\n\n');
}

const blocks = (texts) => texts.map((text) => ({ type: 'text', text }));

export function bodyOf(files, options = {}) {
  const { model = NEWER, words = WORDS, identity = IDENTITY, prompt = PROMPT } = options;
  const { first, later } = layOut(files, options);
  return {
    model,
    system: blocks([STAMP, identity, prompt.join('\n\n')]),
    tools: TOOLS,
    messages: [
      { role: 'user', content: blocks([wrap(`Called the Read tool for ${WORDS}`)]) },
      { role: 'user', content: blocks([...first.slice(0, -1), `${first.at(-1)}\n`, words]) },
      ...(later.length > 0 ? [{ role: 'system', content: later.join('\n\n') }] : []),
    ],
  };
}

/** `without` is a pattern for the types of record to leave out. */
export function transcript(files, options = {}) {
  const { cwd = ROOT, time = TIME, words = WORDS, without, isSidechain = false } = options;
  const { identity = IDENTITY, prompt = PROMPT } = options;
  const { model, system, tools, messages } = bodyOf(files, options);
  const common = { isSidechain, cwd, timestamp: time, version: '2.1.400' };
  const attached = (attachment, more) => ({ type: 'attachment', attachment, ...common, ...more });
  const snapshot = { type: 'prompt_snapshot', systemPrompt: prompt };
  const usage = {
    input_tokens: 100,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 700,
  };
  return [
    { type: 'user', message: { role: 'user', content: words }, ...common },
    ...attachmentsOf(files, options).map(([type, text, , fields]) =>
      attached({ type, ...fields }, { rendered: [{ content: wrap(text) }] }),
    ),
    attached(snapshot),
    { type: 'api-request-shape', shapeHash: 's', shape: { system: system.slice(1), tools } },
    ...messages.map((message, hash) => ({ type: 'api-request-blob', hash, message })),
    { type: 'api-request', shapeHash: 's', params: { model }, tail: [...messages.keys()] },
    { type: 'assistant', message: { model, content: WORDS, usage }, ...common },
    attached({ ...snapshot, cliPrefix: identity, tools: tools.map((schema) => ({ schema })) }),
    attached({ type: 'date' }, { rendered: [{ content: wrap(WORDS) }] }),
  ]
    .filter(({ type }) => !without?.test(type))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');
}
