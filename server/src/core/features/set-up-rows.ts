import { isPinned } from '../chains';
import { displayPath } from '../files/paths';
import { ACTIVE_FILE_OPTION } from '../harness';
import type { Subject } from '../inspect';
import { SESSION_NAMES, type Pool } from '../model';
import { FILE_START } from '../text/spans';
import { capitalise, countOf, listOf } from '../text/wording';
import { captureRow, captureWarning } from './capture';
import { newerReleaseNote } from './newer-release';
import type { Row } from './row';
import { describeBudget } from './sizes';
import { describeHarness } from './totals';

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

function summaryRow(subject: Subject, extras: readonly Row[]): Row {
  const { host, harness, workspace, discovery, assembly, session } = subject;
  const { release, config, agents, facts = [] } = discovery;
  const hasSessions = harness.sessions.length > 1;
  const notes = [newerReleaseNote(subject) ?? [], assembly.caveats].flat();
  const configName = config.path
    ? displayPath(host, host.path.dirname(workspace.folder), config.path)
    : 'none';
  return {
    key: 'set-up',
    kind: 'set-up',
    label: describeHarness(subject),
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
        ...detail('config', 'Config', `${configName} · ${config.reason}`),
        place: config.path === undefined ? undefined : { path: config.path, span: FILE_START },
      },
      ...extras,
      ...facts.map(({ label, value }) => detail('option', label, value)),
      ...assembly.pools.map(poolRow),
      ...notes.map((note) => detail('note', 'Note', note)),
    ],
  };
}

const trialRows = ({ discovery, choices }: Subject): Row[] =>
  discovery.adjustableLimits
    .filter(({ option }) => choices.options?.[option] !== undefined)
    .map(({ label, option, value, unit }) => ({
      key: option,
      kind: 'trial',
      label: `Trying a ${label.toLowerCase()}`,
      description: countOf(value, unit),
      tooltip: `This is not the limit in ${discovery.config.path ?? 'the config'}, which is unchanged.`,
    }));

function activeFileRows({ host, harness, workspace, choices }: Subject): Row[] {
  const path = ACTIVE_FILE_OPTION in harness.options && choices.options?.[ACTIVE_FILE_OPTION];
  if (typeof path !== 'string') return [];
  const shown = host.path.isAbsolute(path) ? displayPath(host, workspace.folder, path) : path;
  return [detail('active-file', 'Once the agent has read', shown)];
}

function workingFolderRows(subject: Subject): Row[] {
  const { host, workspace, discovery } = subject;
  if (!discovery.chain) return [];
  const shown = displayPath(
    host,
    host.path.dirname(workspace.folder),
    discovery.chain.workingFolder,
  );
  const mode = isPinned(subject) ? 'pinned' : 'follows the active file';
  return [detail('working-folder', 'Started in', `${shown} · ${mode}`)];
}

const rivalRows = ({ rivals = [] }: Subject): Row[] =>
  rivals.length > 0
    ? [detail('rivals', 'Also used here', listOf(rivals.map(({ name }) => name)))]
    : [];

/** What is being inspected and why, ahead of the prompt itself. */
export function setUpRows(subject: Subject, now: Date): Row[] {
  const capture = [captureRow(subject, now)];
  const isNews = subject.capture.kind === 'used' || captureWarning(subject.capture) !== undefined;
  return [
    summaryRow(subject, isNews ? [] : capture),
    ...(isNews ? capture : []),
    ...rivalRows(subject),
    ...workingFolderRows(subject),
    ...trialRows(subject),
    ...activeFileRows(subject),
  ];
}
