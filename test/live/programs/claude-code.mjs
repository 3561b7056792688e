import { skill } from './skill.mjs';

const SETTINGS = 'home/.claude/settings.json';
const subagent = (name) =>
  `---\nname: ${name}\ndescription: Checks the trees.\n---\nLook closely.\n`;

/** With an output style, auto-memory that is cut, rules, and text that looks like Claude Code's markers. */
const furnished = (settings) => ({
  [SETTINGS]: JSON.stringify({
    ...settings,
    outputStyle: 'terse',
    language: 'french',
    autoMemoryDirectory: '~/memory',
  }),
  'home/memory/MEMORY.md': '- The well is dry.\n'.repeat(205),
  'home/.claude/output-styles/terse.md':
    "Be terse.\n\n# Environment\n - Dry\n\nToday's date is secret.\n",
  'home/.claude/commands/trees/count.md':
    '---\ndescription: |\n  Counts trees.\n\n  - pears: too\n---\nCount.\n',
  'project/CLAUDE.local.md': 'Mine.\n\nContents of /etc/trees.md (project notes):\n\nNone.\n',
  'project/.claude/agents/inspector.md': subagent('inspector'),
  ...Object.fromEntries(
    ['pears', 'apples', 'figs', 'plums'].map((name) => [
      `project/.claude/rules/${name}.md`,
      `Thin the ${name}.\n`,
    ]),
  ),
});

export default {
  npm: '@anthropic-ai/claude-code',
  command: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  sources: ['log', 'request'],
  files: {
    'home/.claude/CLAUDE.md': 'Answer briefly.\n',
    'project/CLAUDE.md': '# Orchard\r\n\r\nPrune in winter.\r\n@docs/soil.md\r\n',
    'project/docs/soil.md': 'The soil is clay. 土壤\n',
    'project/.claude/skills/graft/SKILL.md': skill('graft'),
  },
  edits: {
    'project/CLAUDE.md': '# Orchard\n\nPrune in March.\n',
    'project/.claude/skills/stake/SKILL.md': skill('stake'),
    'project/.claude/agents/Picker.md': subagent('Picker'),
  },
  setups: {
    'claude-sonnet-4-5': { [SETTINGS]: '{ "model": "claude-sonnet-4-5" }' },
    'a style, memory and rules': furnished({}),
    'those and claude-sonnet-4-5': furnished({ model: 'claude-sonnet-4-5' }),
  },
  launch: (url, message) => ({
    args: ['-p', message, '--allowedTools', 'Bash'],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'stand-in',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  varying: [/^x-anthropic-billing-header.*/gm],
  hook: { shell: (command) => ({ name: 'Bash', input: { command } }) },
};
