import { HOOK_SECONDS, type SettingsHooks } from '../../contract/hooks';

export const hooks: SettingsHooks = {
  kind: 'settings',
  file: (host) =>
    host.path.resolve(host.env.GEMINI_CLI_HOME || host.home, '.gemini', 'settings.json'),
  events: ['AfterTool'],
  matcher: 'write_file|replace|run_shell_command',
  timeout: 1000 * HOOK_SECONDS,
  step: 'Start a new Gemini CLI session, in a folder that you have trusted. /hooks lists this one.',
};
