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
    'project/GEMINI.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n\r\n@docs/soil.md\r\n',
    'project/docs/soil.md': 'Loam.\n',
    'project/src/trees/pear.js': '',
    'project/.gitignore': 'build/\n*.log\n',
    'project/build/out.js': '',
    'project/run.log': '',
    'project/.gemini/skills/graft/SKILL.md': skill('graft'),
  },
  edits: {
    'project/GEMINI.md': '# Orchard\n\nPrune in March.\n',
    // Not in the project, whose folder tree stays as it was captured.
    'home/.gemini/skills/stake/SKILL.md': skill('stake'),
    'home/.gemini/GEMINI.md': 'Answer\n\n\n\nat length.\n',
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
