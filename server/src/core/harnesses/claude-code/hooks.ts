import { HOOK_SECONDS, type SettingsHooks } from '../../contract/hooks';
import { userRootOf } from './locations';

export const hooks: SettingsHooks = {
  kind: 'settings',
  file: (host) => host.path.join(userRootOf(host, host.home), 'settings.json'),
  // A command that writes and then fails fires only the second.
  events: ['PostToolUse', 'PostToolUseFailure'],
  matcher: 'Write|Edit|Bash|PowerShell',
  timeout: HOOK_SECONDS,
  step: 'Start a new Claude Code session. It runs hooks only in folders that you have trusted, and /hooks lists this one.',
};
