import { skill } from './skill.mjs';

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
