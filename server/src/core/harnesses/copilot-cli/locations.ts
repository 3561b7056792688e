// Copilot CLI's names, and how it finds them on the disk.
import type { Host } from '../../base/files/host';
import { listInside } from '../../base/files/paths';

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
  skill: (name: string) => `Skill ${name}`,
};

/** A folder that holds one of these may have instructions of its own. */
export const CHAIN_NAMES = [AGENTS_FILE, 'CLAUDE.md', 'GEMINI.md', '.github', '.claude'];

/** The file at that path in any letter case. The exact name beats its twin. */
export function inAnyCase(host: Host, path: string): string | undefined {
  const { dir, base } = host.path.parse(path);
  const twins = listInside(host, dir).filter(
    ({ name, kind }) =>
      kind !== 'folder' && name.length === base.length && name.toLowerCase() === base.toLowerCase(),
  );
  const found = twins.find(({ name }) => name === base) ?? twins[0];
  return found && host.path.join(dir, found.name);
}

export const sortedByBytes = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Item[] =>
  items
    .map((item) => ({ item, key: Buffer.from(keyOf(item)) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ item }) => item);

/** A key that sorts paths depth first, as folders are walked: `a/x` comes before `a-b`. */
export const walkKey = (host: Host, path: string): string => path.replaceAll(host.path.sep, '\0');

/** A rule, skill, command or agent of Claude Code's. It may be right for that one, so a fault only informs. */
export const isInClaudeFolder = (path: string): boolean =>
  /[\\/]\.claude[\\/](?:rules|skills|commands|agents)[\\/]/.test(path);

/** The same goes for the other agents' main files. */
export const isBorrowed = (path: string): boolean =>
  /[\\/](?:claude|gemini)\.md$/i.test(path) || isInClaudeFolder(path);
