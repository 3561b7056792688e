// Which files a kind of session gets.
import { SESSION_NAMES, type SessionKind } from '../../model/assembly';
import type { ContextFile } from './context-files';
import type { FileRule } from './file-rules';
import { BASE_NAME, BASE_RULES } from './fork-base';
import { sectionNamed, type Settings } from './settings';

const describeMode = ({ mode, isDefaultMode }: FileRule): string =>
  `its mode is "${mode}"${isDefaultMode ? ' by default' : ''}`;

/** Why this kind of session gets nothing for the file; `undefined` when it gets something. */
export function whyLeftOut(
  { name, rule }: ContextFile,
  session: SessionKind,
  settings: Settings,
): string | undefined {
  const projectContext = sectionNamed(settings, 'projectContext');
  if (projectContext.mode === 'off') return `${projectContext.setBy} is "off"`;
  if (rule.mode === 'off') return `${rule.modeKey} is "off"`;
  if (session === 'heartbeat') {
    const isForHeartbeats = name === 'HEARTBEAT.md' || rule.mode === 'runKind';
    return settings.hasLightHeartbeat && !isForHeartbeats
      ? 'heartbeat.lightContext leaves it out'
      : undefined;
  }
  if (rule.mode === 'runKind') return `only heartbeat runs get it, as ${describeMode(rule)}`;
  const isReduced = session === 'subagent' || session === 'cron';
  return isReduced && !BASE_RULES.cronFiles.some((known) => known === name)
    ? `${SESSION_NAMES[session]} do not get it in ${BASE_NAME}`
    : undefined;
}

/** A file that cannot be read has no entry to list. */
export const isOnlyListed = ({ rule, refusal }: ContextFile): boolean =>
  rule.mode === 'manifest' && !refusal;

export const whyOnlyListed = ({ rule }: ContextFile): string =>
  `it is only listed, by path and size, so its text does not reach the model: ${describeMode(rule)}. To send the text, set ${rule.modeKey} to "inline"`;
