import { HOOK_SECONDS, type SettingsHooks } from '../../contract/hooks';
import { codexHomeOf } from './locations';

export const hooks: SettingsHooks = {
  kind: 'settings',
  file: (host) => host.path.join(codexHomeOf(host, host.home), 'hooks.json'),
  events: ['PostToolUse'],
  matcher: 'apply_patch|Bash',
  timeout: HOOK_SECONDS,
  step: 'Start Codex in a terminal and trust the hook when it asks, or with /hooks. Until then Codex skips it without a word.',
};
