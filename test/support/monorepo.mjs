import { numbered, STAMP } from './workspace.mjs';

/** Codex cuts api/AGENTS.md and drops the one below it, and CLAUDE.md switches them off for Claude Code. */
export const MONOREPO = {
  '.git/HEAD': '',
  '.gitignore': 'build/\n',
  '.codex/config.toml': '',
  'AGENTS.md': `${STAMP}\n\n${numbered(1000)}`,
  'CLAUDE.md': 'Mine.\n',
  'api/AGENTS.md': numbered(1000),
  'api/src/a/b/c/AGENTS.md': 'Deep.\n',
  'api/src/index.ts': '',
  'web/GEMINI.md': 'Web.\n',
  'build/AGENTS.md': numbered(2000),
  'node_modules/x/AGENTS.md': numbered(2000),
};
