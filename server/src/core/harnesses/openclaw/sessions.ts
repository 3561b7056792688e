import type { SessionKind } from '../../model';
import type { BootstrapFile } from './bootstrap-files';
import type { Rules } from './releases';
import type { Settings } from './settings';

/** Why this kind of session does not get the file; `undefined` when it does. */
export function whyLeftOut(
  { name, isExtra }: BootstrapFile,
  session: SessionKind,
  settings: Settings,
  rules: Rules,
): string | undefined {
  if (settings.injection === 'never') return 'contextInjection is "never"';
  if (name === 'BOOTSTRAP.md' && !isExtra && settings.isSetUp) return 'set-up is finished';
  if (session === 'subagent' && !rules.subagentFiles.includes(name)) {
    return 'sub-agents do not get it';
  }
  if (session === 'cron' && !rules.cronFiles.includes(name)) return 'scheduled runs do not get it';
  if (session === 'group' && name === 'MEMORY.md' && !isExtra && !rules.groupsGetMemory) {
    return 'it is private, so group chats do not get it';
  }
  if (session === 'heartbeat') {
    const isLeftOut = settings.hasLightHeartbeat && name !== 'HEARTBEAT.md';
    return isLeftOut ? 'heartbeat.lightContext leaves it out' : undefined;
  }
  if (name === 'HEARTBEAT.md' && !settings.sendsHeartbeatFile) {
    return 'heartbeats, or their section of the prompt, are turned off';
  }
  return undefined;
}
