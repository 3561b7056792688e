// Claude Code's names, and where it keeps its files.
import type { Host } from '../../base/files/host';
import { resolveUserPath } from '../../base/files/paths';

export const NAME = 'Claude Code';
export const RELEASE = '2.1.358';

export const OWN_FOLDER = '.claude';
export const MAIN_FILE = 'CLAUDE.md';
export const LOCAL_FILE = 'CLAUDE.local.md';
export const AGENTS_FILE = 'AGENTS.md';

/** The names that give a folder instructions of its own. */
export const CHAIN_NAMES = [MAIN_FILE, LOCAL_FILE, AGENTS_FILE, OWN_FOLDER];

const MANAGED_FOLDERS: Readonly<Record<string, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export const managedRootOf = ({ platform }: Host): string =>
  MANAGED_FOLDERS[platform] ?? '/etc/claude-code';

/** The folder of the user's own files and settings. */
export const userRootOf = (host: Host, cwd: string): string =>
  resolveUserPath(host, cwd, host.env.CLAUDE_CONFIG_DIR || `~/${OWN_FOLDER}`);
