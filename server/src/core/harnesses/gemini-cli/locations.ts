import type { Environment } from '../../files/environment';
import { ancestors } from '../../files/paths';
import type { Host } from '../../host';

export const DEFAULT_MARKERS = ['.git'];

const HOME_VARIABLE = 'GEMINI_CLI_HOME';
export const SYSTEM_PROMPT_VARIABLE = 'GEMINI_SYSTEM_MD';
const SYSTEM_SETTINGS_VARIABLE = 'GEMINI_CLI_SYSTEM_SETTINGS_PATH';
const SYSTEM_DEFAULTS_VARIABLE = 'GEMINI_CLI_SYSTEM_DEFAULTS_PATH';

/** Those that decide where settings are, and so are never taken from a `.env` file here. */
export const PLACE_VARIABLES = [HOME_VARIABLE, SYSTEM_SETTINGS_VARIABLE, SYSTEM_DEFAULTS_VARIABLE];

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

/** The nearest folder that holds a marker of any kind, so a worktree's `.git` file counts. */
export const rootOf = (
  host: Host,
  folder: string,
  markers: readonly string[],
): string | undefined =>
  ancestors(host, folder).find((each) =>
    markers.some((marker) => host.files.stat(host.path.join(each, marker))),
  );

/** From `top` down to the folder. Without a top, the folder alone. */
export function foldersDown(host: Host, top: string | undefined, folder: string): string[] {
  const folders = ancestors(host, folder);
  const last = top === undefined ? 0 : folders.length - ancestors(host, top).length;
  return folders.slice(0, last + 1).toReversed();
}
