import { skill } from './skill.mjs';

const CONFIG = {
  update: { checkOnStart: false },
  diagnostics: { cacheTrace: { enabled: true } },
  agents: {
    defaults: {
      workspace: '{{PROJECT}}',
      skipBootstrap: true,
      model: { primary: 'anthropic/claude-sonnet-4-6' },
      models: { 'anthropic/claude-sonnet-4-6': { alias: 'sonnet' } },
      userTimezone: 'UTC',
      bootstrapMaxChars: 900,
      bootstrapTotalMaxChars: 2000,
    },
  },
  tools: { $include: './tools.json5' },
  skills: { entries: { mulch: { enabled: false }, spray: { apiKey: 'of-the-user' } } },
  models: { providers: { anthropic: { baseUrl: '{{URL}}', apiKey: 'stand-in', models: [] } } },
};

const NEEDS_KEY = '{"openclaw":{"primaryEnv":"SPRAY_KEY","requires":{"env":["SPRAY_KEY"]}}}';
const rows = (count) => Array.from({ length: count }, (_, n) => `Row ${n} has pears.\n`).join('');

export default {
  npm: 'openclaw',
  command: '.bin/openclaw',
  sources: ['record', 'log', 'request'],
  files: {
    'home/.openclaw/openclaw.json': JSON.stringify(CONFIG),
    'home/.openclaw/tools.json5': "{ profile: 'coding', deny: ['web_fetch'], }",
    'home/.openclaw/skills/mulch/SKILL.md': skill('mulch'),
    'home/.agents/skills/spray/SKILL.md': `---\ndescription: Sprays.\nmetadata: ${NEEDS_KEY}\n---\n`,
    'project/AGENTS.md': '# Orchard\r\n\r\nPrune in winter. 土壤\r\n',
    // One is cut by its own limit, and one by the total, after a marker for IDENTITY.md.
    'project/SOUL.md': rows(80),
    'project/USER.md': `Ada.\n<!-- OPENCLAW_CACHE_BOUNDARY -->\n${rows(20)}`,
    'project/MEMORY.md': rows(45),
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
  varying: [
    // The id differs by run, and a trace has all three redacted.
    /(?<= \| (?:sessionId|repo|default_model)=)\S+/g,
    // No part of the prompt: the answer in the resumed session, and the state of each turn.
    /^ok$/m,
    /^<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>$[^]*?^<<<END_OPENCLAW_INTERNAL_CONTEXT>>>$/gm,
  ],
  hook: {
    shell: (command) => ({ name: 'exec', input: { command } }),
    approval: (printed) => /^ +openclaw (plugins install .*)/m.exec(printed)[1].split(' '),
    // Its tools deny nothing here, and the plugin's install must be able to write the config.
    files: { 'home/.openclaw/openclaw.json': JSON.stringify({ ...CONFIG, tools: undefined }) },
  },
};
