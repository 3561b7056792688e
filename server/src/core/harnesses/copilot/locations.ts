// Copilot Chat's names, and where it looks.
import type { Host } from '../../base/files/host';

export const NAME = 'Copilot Chat';
/** Of VS Code, which chooses the files. */
export const RELEASE = '1.114.0';

export const OWN_FILE = 'copilot-instructions.md';
export const AGENTS_FILE = 'AGENTS.md';
export const RULE_ENDING = '.instructions.md';
export const RULES_FOLDER = '.github/instructions';

/** The folders that each setting adds to. */
export const DEFAULT_LOCATIONS = {
  'chat.instructionsFilesLocations': [
    RULES_FOLDER,
    '.claude/rules',
    '~/.copilot/instructions',
    '~/.claude/rules',
  ],
  'chat.agentSkillsLocations': [
    '.github/skills',
    '.agents/skills',
    '.claude/skills',
    '~/.copilot/skills',
    '~/.agents/skills',
    '~/.claude/skills',
  ],
  'chat.agentFilesLocations': [
    '.github/agents',
    '.claude/agents',
    '~/.claude/agents',
    '~/.copilot/agents',
  ],
};

export const isClaudeRule = (path: string): boolean => /[\\/]\.claude[\\/]rules[\\/]/.test(path);

export function isRule(host: Host, path: string): boolean {
  const name = host.path.basename(path);
  if (name.endsWith(RULE_ENDING) || name === OWN_FILE) return true;
  return isClaudeRule(path) && name.endsWith('.md') && name !== 'README.md';
}

/** A file that was written for another agent may be just right for that one. */
export const isOwn = (path: string): boolean =>
  /(?:[.-]instructions\.md|[\\/]\.github[\\/]skills[\\/].*)$/i.test(path) && !isClaudeRule(path);
