// Codex's requests and rollouts in their real shape, with prose of our own. It shares no code with the product.
import { ROOT } from '../support/workspace.mjs';

export const WORDS = 'words-of-the-conversation';
export const BASE = 'Tend the orchard.\n\n# Manner\n\nBe plain.';
export const TOOLS = [{ type: 'function', name: 'prune' }];
export const TIME = '2026-03-04T09:15:00.000Z';
export const CHAIN = ['AGENTS.md', 'a/AGENTS.md'];
export const USER_FILE = '../.codex/AGENTS.md';
export const CWD = `${ROOT}/a`;

const SKILL = /^(.*\/skills)\/(\w+)\/SKILL\.md$/;
const BUNDLED = '/home/ada/.codex/skills/.system';

export const skill = (name) => `---\nname: ${name}\ndescription: Does it.\n---\nSteps.\n`;

function skillList(files, { guide, plugin }) {
  const namesIn = (folder) =>
    Object.keys(files)
      .map((name) => SKILL.exec(name))
      .flatMap((match) => (match?.[1] === folder ? match[2] : []));
  const roots = [
    ['/home/ada/.codex/skills', 2, namesIn('../.codex/skills')],
    [BUNDLED, 0, ['sketch']],
    [plugin, 2, plugin ? ['mulch'] : []],
    [`${ROOT}/.agents/skills`, 1, namesIn('.agents/skills')],
  ].filter(([, , names]) => names.length > 0);
  const lines = roots.flatMap(([, rank, names], index) =>
    names.map((name) => `${rank}- ${name}: (file: r${index}/${name}/SKILL.md)`),
  );
  return [
    '<skills_instructions>\n## Skills\nThese are at hand.\n### Skill roots',
    ...roots.map(([folder], index) => `- \`r${index}\` = \`${folder}\``),
    '### Available skills',
    ...lines.sort().map((line) => line.slice(1)),
    ...(guide ? ['### How to use skills\n- Read one first.'] : []),
    '</skills_instructions>',
  ].join('\n');
}

function instructions(files, cwd) {
  const user = files[USER_FILE]?.trim();
  const project = CHAIN.flatMap((name) => (files[name]?.trim() ? files[name] : [])).join('\n\n');
  const body = [user, project].filter(Boolean).join('\n\n--- project-doc ---\n\n');
  const place = project ? ` for ${cwd}` : '';
  return body && `# AGENTS.md instructions${place}\n\n<INSTRUCTIONS>\n${body}\n</INSTRUCTIONS>`;
}

export const message = (role, parts) => {
  const sent = Object.entries(parts).filter(([, text]) => text);
  return {
    type: 'message',
    role,
    content: sent.map(([, text]) => ({ type: 'input_text', text })),
    labels: sent.map(([label]) => label),
  };
};

function promptOf(files, { base = BASE, developer, cwd = CWD, isOlder, plugin } = {}) {
  return [
    message('developer', { 'model.base_instructions': base }),
    message('developer', {
      'generic.developer_instructions': developer,
      'host_skills.instructions': skillList(files, { guide: isOlder, plugin }),
      'permissions.instructions': '<permissions instructions>\nAsk.\n</permissions instructions>',
    }),
    message('user', {
      'agents_md.instructions': instructions(files, cwd),
      'environments.environment_context': `<environment_context>\n  <cwd>${cwd}</cwd>\n</environment_context>`,
    }),
  ];
}

export const textsOf = (files, options) =>
  promptOf(files, options).flatMap(({ content }) => content.map(({ text }) => text));

const TOOLS_ITEM = { type: 'additional_tools', role: 'developer', tools: TOOLS };

const turnOf = ({ words = WORDS }) => [
  message('developer', { 'hooks.additional_context': `<tools>${WORDS}</tools>` }),
  message('user', { 'user.text': words }),
  message('assistant', { unknown: WORDS }),
];

const modelOf = ({ isOlder }) => (isOlder ? 'gpt-5.5' : 'gpt-6.3-astra');

export function request(files, options = {}) {
  const input = [...promptOf(files, options), ...turnOf(options)].map((each) => ({
    ...each,
    labels: undefined,
  }));
  const rest = options.isOlder ? { input, tools: TOOLS } : { input: [TOOLS_ITEM, ...input] };
  return JSON.stringify({ model: modelOf(options), ...rest, client_metadata: {} });
}

export function rollout(files, options = {}) {
  const { base = BASE, cwd = CWD, isOlder, meta } = options;
  const item = ({ labels, ...payload }) => [
    'response_item',
    { ...payload, internal_chat_message_metadata_passthrough: { content_item_kinds: labels } },
  ];
  const usage = (input) => ({ usage: { input_tokens: input, cached_input_tokens: 700 } });
  const prompt = promptOf(files, options);
  const logged = { text: base, provenance: { type: options.isCustom ? 'custom' : 'model' } };
  const opening = { timestamp: TIME, cwd, cli_version: '0.180.0', source: 'cli' };
  return [
    ['session_meta', { ...opening, base_instructions: logged, ...meta }],
    ...(isOlder ? prompt.slice(1) : [TOOLS_ITEM, ...prompt]).map(item),
    ['turn_context', { model: modelOf(options) }],
    ...turnOf(options).map(item),
    ['token_usage_record', usage(1000)],
    ['token_usage_record', usage(2000)],
  ]
    .map(([type, payload]) => `${JSON.stringify({ type, payload })}\n`)
    .join('');
}
