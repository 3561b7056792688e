import { skill } from './skill.mjs';

const CONFIG = 'home/.codex/config.toml';
const PLUGIN = 'home/.codex/plugins/cache/local/shed/1.0.0';

const provider = (url) =>
  `{name="local",base_url="${url}/v1",env_key="STAND_IN_KEY",wire_api="responses"}`;

export default {
  npm: '@openai/codex',
  command: '.bin/codex',
  sources: ['log', 'request'],
  files: {
    'home/.codex/AGENTS.md': 'Answer briefly.\n',
    'project/AGENTS.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n',
    'project/.agents/skills/graft/SKILL.md': skill('graft'),
  },
  edits: {
    'project/AGENTS.md': '# Orchard\n\nPrune in March.\n',
    'project/.agents/skills/stake/SKILL.md': skill('stake'),
    'home/.codex/skills/water/SKILL.md': skill('water'),
  },
  setups: {
    'gpt-5.5': { [CONFIG]: 'model = "gpt-5.5"\ndeveloper_instructions = "<rules>Ask.</rules>"\n' },
    'a base prompt, a cut and a plugin': {
      [CONFIG]:
        'model_instructions_file = "base.md"\nproject_doc_max_bytes = 33\nplugins."shed@local".enabled = true\n',
      'home/.codex/base.md': 'Tend the orchard.\n',
      [`${PLUGIN}/.codex-plugin/plugin.json`]: '{ "name": "shed", "version": "1.0.0" }',
      [`${PLUGIN}/skills/mulch/SKILL.md`]: skill('mulch'),
    },
  },
  launch: (url, message) => ({
    args: [
      'exec',
      '-c',
      'model_provider="local"',
      '-c',
      `model_providers.local=${provider(url)}`,
      message,
    ],
    env: { STAND_IN_KEY: 'stand-in' },
  }),
  varying: [],
  hook: {
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    // The flag stands for the trust that a user gives in the terminal.
    args: [
      '--model',
      'gpt-5.5',
      '--sandbox',
      'danger-full-access',
      '--dangerously-bypass-hook-trust',
    ],
  },
};
