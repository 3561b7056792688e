import { isPinned } from '../../engine/readers';
import { displayPath } from '../../base/files/paths';
import { ACTIVE_FILE_OPTION } from '../../contract/launch';
import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES, type Pool } from '../../model/assembly';
import { FILE_START } from '../../base/text/spans';
import { capitalise, countOf, listOf } from '../../base/text/wording';
import { captureRow, captureWarning } from '../capture';
import { newerReleaseNote } from '../newer-release';
import type { Row } from '../row';
import { describeBudget } from '../sizes';
import { describeHarness } from '../totals';

const detail = (kind: Row['kind'], label: string, description: string): Row => ({
  key: label,
  kind,
  label,
  description,
  tooltip: `${label}: ${description}`,
});

const poolRow = (pool: Pool): Row => ({
  key: pool.name,
  kind: 'budget',
  label: `${capitalise(pool.name)} limit`,
  description: `${pool.isEstimate ? '~' : ''}${describeBudget(pool)}`,
  tooltip: `The limit is ${pool.limit.source}.`,
  loss: pool.used > pool.limit.value ? 'some' : undefined,
  place: pool.limit.location && { path: pool.limit.location.path, span: pool.limit.location.span },
});

function summaryRow(prompt: ResolvedPrompt, extras: readonly Row[]): Row {
  const { host, harness, workspace, discovery, assembly, session } = prompt;
  const { release, config, agents, facts = [] } = discovery;
  const hasSessions = harness.sessions.length > 1;
  const notes = [newerReleaseNote(prompt) ?? [], assembly.caveats].flat();
  const configName = config.path
    ? displayPath(host, host.path.dirname(workspace.folder), config.path)
    : 'none';
  return {
    key: 'set-up',
    kind: 'set-up',
    label: describeHarness(prompt),
    description: [
      host.path.basename(workspace.folder),
      agents && `agent ${agents.active}`,
      hasSessions && `${session} session`,
    ]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${workspace.folder}\n${capitalise(workspace.evidence)}.\nRelease: ${release.reason}.\nConfig: ${config.path ?? 'none'}; ${config.reason}.`,
    children: [
      detail('harness', 'Harness', workspace.evidence),
      detail('harness', 'Release', `${release.version} · ${release.reason}`),
      ...(agents ? [detail('agent', 'Agent', agents.active)] : []),
      ...(hasSessions ? [detail('session', 'Session', SESSION_NAMES[session])] : []),
      {
        place: config.path === undefined ? undefined : { path: config.path, span: FILE_START },
        ...detail('config', 'Config', `${configName} · ${config.reason}`),
      },
      ...extras,
      ...facts.map(({ label, value }) => detail('option', label, value)),
      ...assembly.pools.map(poolRow),
      ...notes.map((note) => detail('note', 'Note', note)),
    ],
  };
}

const trialRows = ({ discovery, userConfig }: ResolvedPrompt): Row[] =>
  discovery.adjustableLimits
    .filter(({ option }) => userConfig.options?.[option] !== undefined)
    .map(({ label, option, value, unit }) => ({
      key: option,
      kind: 'trial',
      label: `Trying a ${label.toLowerCase()}`,
      description: countOf(value, unit),
      tooltip: `This is not the limit in ${discovery.config.path ?? 'the config'}, which is unchanged.`,
    }));

function activeFileRows({ host, harness, workspace, userConfig }: ResolvedPrompt): Row[] {
  const path = ACTIVE_FILE_OPTION in harness.options && userConfig.options?.[ACTIVE_FILE_OPTION];
  if (typeof path !== 'string') return [];
  const shown = host.path.isAbsolute(path) ? displayPath(host, workspace.folder, path) : path;
  return [detail('active-file', 'Once the agent has read', shown)];
}

function workingFolderRows(prompt: ResolvedPrompt): Row[] {
  const { host, workspace, discovery } = prompt;
  if (!discovery.chain) return [];
  const shown = displayPath(
    host,
    host.path.dirname(workspace.folder),
    discovery.chain.workingFolder,
  );
  const mode = isPinned(prompt) ? 'pinned' : 'follows the active file';
  return [detail('working-folder', 'Started in', `${shown} · ${mode}`)];
}

function otherHarnessRows({ harness, reader }: ResolvedPrompt): Row[] {
  const names = reader.harnesses.flatMap((each) => (each === harness ? [] : each.name));
  return names.length > 0 ? [detail('other-harnesses', 'Also checked', listOf(names))] : [];
}

/** What is being inspected and why, ahead of the prompt itself. */
export function summaryRows(prompt: ResolvedPrompt, now: Date): Row[] {
  const capture = [captureRow(prompt, now)];
  const isNews = prompt.capture.kind === 'used' || captureWarning(prompt.capture) !== undefined;
  return [
    summaryRow(prompt, isNews ? [] : capture),
    ...(isNews ? capture : []),
    ...otherHarnessRows(prompt),
    ...workingFolderRows(prompt),
    ...trialRows(prompt),
    ...activeFileRows(prompt),
  ];
}
