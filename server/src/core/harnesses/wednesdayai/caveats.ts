import type { SessionKind } from '../../model/assembly';
import { listOf } from '../../base/text/wording';
import type { ContextFile } from './context-files';
import { BASE_NAME, NAME } from './fork-base';
import { hasCustomText } from './sections';
import type { Settings } from './settings';

const HEADING = /^#+(\s|$)/;

const hasTasks = (text: string): boolean =>
  text.split('\n').some((line) => line.trim() !== '' && !HEADING.test(line.trim()));

function whyNoHeartbeat(files: readonly ContextFile[], { hasWakeGate }: Settings): string | false {
  const file = files.find(({ name, isExtra }) => name === 'HEARTBEAT.md' && !isExtra);
  if (!file)
    return 'There is no HEARTBEAT.md. The documentation disagrees on whether the run is then skipped.';
  return (
    file.source !== undefined &&
    !hasWakeGate &&
    !hasTasks(file.source.text) &&
    'HEARTBEAT.md has only blank lines and headings, so the heartbeat skips its model call and this prompt is not sent.'
  );
}

/** `all` are the workspace's files, and `wanted` those that this kind of session gets. */
export function caveatsOf(
  settings: Settings,
  session: SessionKind,
  { all, wanted }: Record<'all' | 'wanted', readonly ContextFile[]>,
): string[] {
  const undocumented = wanted.filter(({ rule }) => !rule.isDocumented).map(({ title }) => title);
  const custom = settings.sections
    .filter(({ mode }) => hasCustomText(mode))
    .map(({ name }) => name);
  return [
    `Modelled from documentation: ${NAME} was not run. Built-in sizes, the files' order and wrapper, the cut and the total limit are those of ${BASE_NAME}, which it was forked from.`,
    undocumented.length > 0 &&
      `Whether ${NAME} sends ${listOf(undocumented, 3)} is unknown. The preview follows ${BASE_NAME}, which does.`,
    custom.length > 0 &&
      `The custom text of ${listOf(custom)} is not previewable: how it is supplied is not documented.`,
    (session === 'subagent' || session === 'cron') &&
      `This kind of run may get fewer built-in sections than are shown. Which ones is not documented.`,
    session === 'heartbeat' && whyNoHeartbeat(all, settings),
    settings.hasLanePrompts &&
      'lanes.isolateSystemPrompt lets a lane override this prompt, in a way that is not documented.',
    settings.hasPlugins &&
      'A plugin can add to this prompt or replace it at run time, which cannot be previewed.',
  ].filter((caveat) => caveat !== false);
}
