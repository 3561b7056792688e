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

const MAX_FOLDER_NAME = 200;

/** Where a project's transcripts and auto-memory are. A long name is cut, and ends in a hash. */
export function projectDataOf({ path }: Host, userRoot: string, project: string): string {
  const name = project.replace(/[^a-z\d]/gi, '-');
  if (name.length <= MAX_FOLDER_NAME) return path.join(userRoot, 'projects', name);
  const hash = project.split('').reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  const short = `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
  return path.join(userRoot, 'projects', short);
}
