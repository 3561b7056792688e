import { skill } from './skill.mjs';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  model: { name: 'gemini-3.1-pro-preview' },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export default {
  npm: '@google/gemini-cli',
  command: '.bin/gemini',
  sources: ['record', 'request'],
  files: {
    'home/.gemini/settings.json': JSON.stringify(SETTINGS),
    'home/.gemini/GEMINI.md': 'Answer briefly.\n',
    'project/GEMINI.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n',
    'project/.gemini/skills/graft/SKILL.md': skill('graft'),
  },
  edits: {
    'project/GEMINI.md': '# Orchard\n\nPrune in March.\n',
    'project/.gemini/skills/stake/SKILL.md': skill('stake'),
  },
  launch: (url, message) => ({
    args: ['-p', message],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'stand-in',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
  }),
  varying: [],
  hook: {
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    args: ['--yolo'],
  },
};
