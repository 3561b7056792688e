// A stand-in for Copilot CLI: its tags and order, our own prose, and none of the product's code.
export const TIME = '2026-03-04T09:15:00.000+00:00';
export const WORDS = 'The safe opens with a limerick.';
export const MAINS = ['.github/copilot-instructions.md', 'AGENTS.md'];
export const RULE = '.github/instructions/all.instructions.md';
export const SCOPED = '.github/instructions/pears.instructions.md';
export const SKILL = '.github/skills/graft/SKILL.md';
export const AGENT = '.github/agents/plan.md';

export const described = (text, more = '') => `---\ndescription: ${text}\n${more}---\n`;

const descriptionIn = (text) => /^description: (.*)/m.exec(text)[1];
const tag = (name, text = `Stand-in words on ${name}.`) => `<${name}>\n${text}\n</${name}>`;
const entry = (name, description, location = 'builtin') =>
  tag(
    'skill',
    `  <name>${name}</name>\n  <description>${description}</description>\n  <location>${location}</location>`,
  );

function filesBlock(files) {
  const texts = MAINS.flatMap((name) => files[name] ?? []);
  const mains = [...new Set(texts)].map((text) => tag('custom_instruction', text)).join('\n\n');
  const table =
    files[SCOPED] &&
    `${'A line on the table.\n'.repeat(5)}| Pattern | File Path | Description |\n| --- | --- | --- |\n| pears/** | '${SCOPED}' | ${descriptionIn(files[SCOPED])} |`;
  const rules = [files[RULE], table].filter((text) => text !== undefined).join('\n\n');
  return mains && rules ? `${mains}\n\n${rules}\n` : mains || rules;
}

/** The two blocks of the system prompt. */
export function systemOf(files, { hasAgent } = {}) {
  const skills = [
    ...(files[SKILL] ? [entry('graft', descriptionIn(files[SKILL]), 'project')] : []),
    entry('customize-cloud-agent', 'One of its own.'),
    entry('github-pr-media', 'Another.'),
  ];
  const list = tag('skill', tag('available_skills', skills.join('\n')));
  const body = hasAgent && files[AGENT].replace(/^---[^]*?---\n/, '').trim();
  return [
    'Who it is.',
    [
      '<version_information>Version number: 1.0.102</version_information>\n',
      `${tag('tools', `${tag('bash')}\n${list}\n${tag('sql')}`)}\n`,
      filesBlock(files),
      `${tag('system_notifications')}\n`,
      tag('session_context'),
      ...(hasAgent ? [tag('agent_instructions', `On the agent.\n\n${body}`)] : []),
      tag('tool_calling'),
    ].join('\n'),
  ];
}

const DATE = `<current_datetime>${TIME}</current_datetime>`;
const agentEntry = (files) => files[AGENT] && `- **plan**: ${descriptionIn(files[AGENT])}`;

/** As we show it, with the agents of the task tool first. */
export const promptOf = (files, options) =>
  [agentEntry(files), systemOf(files, options).join('\n'), DATE].filter(Boolean).join('\n\n');

export function request(files, options) {
  const agents = files[AGENT] ? `\n\nYour custom agents:\n${agentEntry(files)}` : '';
  return {
    model: 'claude-sonnet-4.5',
    tools: [{ name: 'task', description: `Starts one.\n\n- **explore**: Looks.${agents}` }],
    system: systemOf(files, options).map((text) => ({ text, cache_control: {} })),
    messages: [
      {
        role: 'user',
        content: [{ text: `${DATE}\n\n${tag('custom_instruction', WORDS)}${DATE}` }],
      },
      { role: 'assistant', content: WORDS },
    ],
  };
}
