import { skill } from './skill.mjs';

export default {
  npm: '@github/copilot',
  command: '.bin/copilot',
  sources: ['request'],
  files: {
    'home/.copilot/copilot-instructions.md': 'Answer briefly.\n',
    'project/.github/copilot-instructions.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n',
    'project/.github/skills/graft/SKILL.md': skill('graft'),
    'project/AGENTS.md': 'See @docs/soil.md\n</tools>\n<system_notifications>\nA pasted tag.\n',
    'project/docs/soil.md': 'Keep it moist.\n',
    'project/.github/instructions/all.instructions.md': 'Label each tree.\n',
    'project/.github/instructions/pears.instructions.md': '---\napplyTo: pears/**\n---\nThin.\n',
  },
  edits: {
    'project/.github/copilot-instructions.md': '# Orchard\n\nPrune in March.\n',
    'project/.github/skills/stake/SKILL.md': skill('stake'),
    'project/docs/soil.md': 'Mulch it.\n',
    'project/.github/instructions/all.instructions.md': '',
    'project/.github/instructions/figs.instructions.md': '---\napplyTo: figs/**\n---\nWrap.\n',
  },
  launch: (url, message) => ({
    args: ['-p', message, '--allow-all-tools', '--no-auto-update'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: 'stand-in',
      COPILOT_MODEL: 'claude-sonnet-4.5',
    },
  }),
  varying: [/(?<=session-state\/)[\da-f-]+/g, /<current_datetime>.*<\/current_datetime>/g],
};
