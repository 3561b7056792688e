// Copilot CLI's names, and which files are other agents'.
import type { Finding } from '../../model/finding';

export const NAME = 'Copilot CLI';
export const RELEASE = '1.0.102';
export const CHECKED_MODEL = 'claude-sonnet-4.5';

export const USER_FOLDER = '.copilot';
export const OWN_FILE = 'copilot-instructions.md';
export const AGENTS_FILE = 'AGENTS.md';
export const RULE_ENDING = '.instructions.md';
export const SETTINGS_FILES = ['settings.json', 'settings.local.json'];

/** Of the built-in text that a capture can fill in. */
export const TITLES = {
  lead: 'Identity, rules and environment',
  tools: 'Tool guidance',
  moreTools: 'More tool guidance',
  notifications: 'Notifications and reading',
  session: 'Session and commit trailer',
  agentIntroduction: 'agent introduction',
  closing: 'Closing rules',
  date: 'Date and time',
  folderTable: 'About the extra folders',
  folderNote: 'folder note',
  ruleTable: 'About the scoped rules',
  moreSkills: 'more skills',
  skill: (name: string): string => `Skill ${name}`,
};

/** A folder that holds one of these may have instructions of its own. */
export const CHAIN_NAMES = [AGENTS_FILE, 'CLAUDE.md', 'GEMINI.md', '.github', '.claude'];

/** A rule, skill, command or agent of Claude Code's. It may be right for that one, so a fault only informs. */
export const isInClaudeFolder = (path: string): boolean =>
  /[\\/]\.claude[\\/](?:rules|skills|commands|agents)[\\/]/.test(path);

/** The same goes for the other agents' main files. */
export const isBorrowed = (path: string): boolean =>
  /[\\/](?:claude|gemini)\.md$/i.test(path) || isInClaudeFolder(path);

export const excusedIfBorrowed = (finding: Finding): Finding =>
  isBorrowed(finding.path) ? { ...finding, severity: 'information' } : finding;
