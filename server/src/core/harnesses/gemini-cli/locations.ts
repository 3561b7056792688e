// Gemini CLI's names, and where it keeps its files.
import type { Host } from '../../base/files/host';
import type { Environment } from '../../toolkit/environment';

export const NAME = 'Gemini CLI';
export const RELEASE = '0.72.0';

export const MEMORY_NAME = 'GEMINI.md';
export const DOT_FOLDER = '.gemini';
export const DEFAULT_MARKERS = ['.git'];

export const HOME_VARIABLE = 'GEMINI_CLI_HOME';
export const SYSTEM_PROMPT_VARIABLE = 'GEMINI_SYSTEM_MD';
export const SYSTEM_SETTINGS_VARIABLE = 'GEMINI_CLI_SYSTEM_SETTINGS_PATH';
export const SYSTEM_DEFAULTS_VARIABLE = 'GEMINI_CLI_SYSTEM_DEFAULTS_PATH';
export const TRUST_FILE_VARIABLE = 'GEMINI_CLI_TRUSTED_FOLDERS_PATH';

/** Those that decide where settings are, and so are never taken from a `.env` file here. */
export const PLACE_VARIABLES = [
  HOME_VARIABLE,
  SYSTEM_SETTINGS_VARIABLE,
  SYSTEM_DEFAULTS_VARIABLE,
  TRUST_FILE_VARIABLE,
];

const SYSTEM_FOLDERS: Readonly<Record<string, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

export const homeOf = (host: Host, env: Environment, cwd: string): string =>
  host.path.resolve(cwd, env(HOME_VARIABLE)?.value || host.home);

/** An administrator's two files: the one that beats all others, and the one that all others beat. */
export function systemSettingsOf(
  { path, platform }: Host,
  env: Environment,
  cwd: string,
): { overrides: string; defaults: string } {
  const usual = path.join(SYSTEM_FOLDERS[platform] ?? '/etc/gemini-cli', 'settings.json');
  const overrides = path.resolve(cwd, env(SYSTEM_SETTINGS_VARIABLE)?.value || usual);
  const beside = path.join(path.dirname(overrides), 'system-defaults.json');
  return { overrides, defaults: path.resolve(cwd, env(SYSTEM_DEFAULTS_VARIABLE)?.value || beside) };
}
