// Copilot Chat's names, and where it looks.
import type { Host } from '../../base/files/host';
import { isFolder } from '../../base/files/paths';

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

/** The folder of the user's `settings.json`, in the first edition of VS Code that has one. */
export function defaultProfile(host: Host): string | undefined {
  const { env, home, path, platform } = host;
  const configs =
    platform === 'win32'
      ? env.APPDATA || path.join(home, 'AppData', 'Roaming')
      : platform === 'darwin'
        ? path.join(home, 'Library', 'Application Support')
        : env.XDG_CONFIG_HOME || path.join(home, '.config');
  return [
    ...(env.VSCODE_PORTABLE ? [path.join(env.VSCODE_PORTABLE, 'user-data')] : []),
    path.join(configs, 'Code'),
    path.join(configs, 'Code - Insiders'),
    path.join(home, '.vscode-server', 'data'),
    path.join(home, '.local', 'share', 'code-server'),
  ]
    .map((data) => path.join(data, 'User'))
    .find((folder) => isFolder(host, folder));
}
