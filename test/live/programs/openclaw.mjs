import { skill } from './skill.mjs';

const CONFIG = {
  update: { checkOnStart: false },
  agents: {
    defaults: {
      workspace: '{{PROJECT}}',
      skipBootstrap: true,
      model: { primary: 'anthropic/claude-sonnet-4-6' },
      userTimezone: 'UTC',
    },
  },
  models: { providers: { anthropic: { baseUrl: '{{URL}}', apiKey: 'stand-in', models: [] } } },
};

export default {
  npm: 'openclaw',
  command: '.bin/openclaw',
  sources: ['record', 'request'],
  files: {
    'home/.openclaw/openclaw.json': JSON.stringify(CONFIG),
    'project/AGENTS.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n',
    'project/SOUL.md': 'Answer briefly.\n',
    'project/skills/graft/SKILL.md': skill('graft'),
  },
  edits: {
    'project/AGENTS.md': '# Orchard\n\nPrune in March.\n',
    'project/skills/stake/SKILL.md': skill('stake'),
  },
  launch: (_url, message) => ({
    args: ['agent', '--local', '--agent', 'main', '--message', message, '--json'],
    env: { OPENCLAW_NO_AUTO_UPDATE: '1' },
  }),
  varying: [],
  hook: { shell: (command) => ({ name: 'exec', input: { command } }) },
};
