import { tokensOf } from '../../analysis/tokens';
import { displayPath } from '../../base/files/paths';
import { FILE_START } from '../../base/text/spans';
import { capitalise, countOf, formatNumber, listOf, percent } from '../../base/text/wording';
import { isAssumed, type ResolvedPrompt } from '../../contract/harness';
import { ACTIVE_FILE_OPTION } from '../../contract/launch';
import type { ShownPrompt } from '../../engine/real-prompt';
import { isPinned } from '../../engine/readers';
import { SESSION_NAMES, type Pool } from '../../model/assembly';
import { captureRow, captureWarning } from '../capture';
import { describeFigure, describeTokenizer, describeWindowUse, windowUseOf } from '../figures';
import { newerReleaseNote } from '../newer-release';
import { realPromptRows } from './real-prompt-rows';
import { noteRow, sentenceRows, type Row } from '../row';
import { describeBudget } from '../sizes';
import { describeHarness } from '../totals';

/** `why` is a sentence, which the row opens into. */
const detail = (kind: Row['kind'], label: string, description: string, why?: string): Row => ({
  key: label,
  kind,
  label,
  description,
  tooltip: [`${label}: ${description}`, why].filter(Boolean).join('\n'),
  children: sentenceRows(why ?? ''),
});

const poolRow = (pool: Pool): Row => ({
  loss: pool.used > pool.limit.value ? 'some' : undefined,
  place: pool.limit.location && { path: pool.limit.location.path, span: pool.limit.location.span },
  ...detail(
    'budget',
    `${capitalise(pool.name)} limit`,
    `${pool.isEstimate ? '~' : ''}${percent(pool.used, pool.limit.value)}`,
    `${describeBudget(pool)}. The limit is ${pool.limit.source}.`,
  ),
});

function toolRows(prompt: ResolvedPrompt): Row[] {
  const { tools: tokens } = tokensOf(prompt);
  if (tokens === undefined) return [];
  const why = 'They are sent beside the prompt, so its totals leave them out.';
  return [detail('tools', 'Tool schemas', describeFigure({ tokens, isEstimate: true }), why)];
}

function setUpRow(prompt: ShownPrompt, extras: readonly Row[]): Row {
  const { host, harness, workspace, discovery, assembly, session } = prompt;
  const { release, config, agents, facts = [] } = discovery;
  const notes = [newerReleaseNote(prompt) ?? [], assembly.caveats].flat();
  const isOneOfMany = agents && agents.all.length > 1;
  return {
    key: 'set-up',
    kind: 'set-up',
    label: harness.name,
    description: [
      isAssumed(workspace) && 'assumed',
      isOneOfMany && agents.active,
      session !== 'main' && SESSION_NAMES[session],
      harness.reservation ?? release.version,
      newerReleaseNote(prompt) && 'unchecked',
    ]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${describeHarness(prompt)}\n${workspace.folder}\n${capitalise(workspace.evidence)}.`,
    children: [
      detail(
        'harness',
        'Workspace',
        host.path.basename(workspace.folder),
        `${capitalise(workspace.evidence)}.`,
      ),
      detail('harness', 'Release', release.version, `${capitalise(release.reason)}.`),
      ...(agents ? [detail('agent', 'Agent', agents.active)] : []),
      ...(harness.sessions.length > 1
        ? [detail('session', 'Session', SESSION_NAMES[session])]
        : []),
      {
        place: config.path === undefined ? undefined : { path: config.path, span: FILE_START },
        ...detail(
          'config',
          'Config',
          host.path.basename(config.path ?? 'none'),
          `${capitalise(config.reason)}.`,
        ),
      },
      ...extras,
      ...facts.map(({ label, value }) => detail('option', label, value)),
      detail('tools', 'Tokenizer', describeTokenizer(prompt)),
      ...toolRows(prompt),
      ...assembly.pools.map(poolRow),
      ...notes.map((note) => noteRow('Note', note)),
    ],
  };
}

function windowRows(prompt: ResolvedPrompt): Row[] {
  const use = windowUseOf(prompt);
  if (!use) return [];
  return [
    {
      key: 'window',
      kind: 'window',
      label: 'Context window',
      description: `${percent(use.used, use.window)} of ${formatNumber(use.window)}`,
      tooltip: `The prompt and the tool schemas take about ${describeWindowUse(use)}, before the conversation starts.`,
      loss: use.used > use.window ? 'some' : undefined,
    },
  ];
}

const trialRows = ({ discovery, userConfig }: ResolvedPrompt): Row[] =>
  discovery.adjustableLimits
    .filter(({ option }) => userConfig.options?.[option] !== undefined)
    .map(({ label, option, value, unit }) => ({
      key: option,
      kind: 'trial',
      label: `Trying ${formatNumber(value)}`,
      description: `as the ${label.toLowerCase()}`,
      tooltip: `${countOf(value, unit)} is not the limit in ${discovery.config.path ?? 'the config'}, which is unchanged.`,
    }));

function activeFileRows({ host, harness, workspace, userConfig }: ResolvedPrompt): Row[] {
  const path = ACTIVE_FILE_OPTION in harness.options && userConfig.options?.[ACTIVE_FILE_OPTION];
  if (typeof path !== 'string') return [];
  const shown = host.path.isAbsolute(path) ? displayPath(host, workspace.folder, path) : path;
  const tooltip = `This is the prompt once the agent has ${shown}.`;
  return [{ ...detail('active-file', 'With', host.path.basename(path)), tooltip }];
}

function workingFolderRow(prompt: ResolvedPrompt, folder: string): Row {
  const { host, workspace } = prompt;
  const shown =
    folder === workspace.folder ? 'the top folder' : displayPath(host, workspace.folder, folder);
  const mode = isPinned(prompt) ? 'It is pinned.' : 'It follows the active file.';
  return {
    ...detail('working-folder', 'Started in', isPinned(prompt) ? `${shown} · pinned` : shown),
    tooltip: `${folder}\n${mode}`,
  };
}

function otherHarnessRows({ harness, reader }: ResolvedPrompt): Row[] {
  const names = reader.harnesses.flatMap((each) => (each === harness ? [] : each.name));
  if (names.length === 0) return [];
  const shown = names.length > 1 ? countOf(names.length, 'agents') : listOf(names);
  const tooltip = `${listOf(names)}. Click to see which agent reads which file.`;
  return [{ ...detail('other-harnesses', 'Also checked', shown), tooltip }];
}

/** Whose prompt this is. A row stands at the top only when it is news, and else inside the first. */
export function summaryRows(prompt: ShownPrompt, now: Date): Row[] {
  const { capture, discovery, workspace } = prompt;
  const folder = discovery.chain?.workingFolder;
  const rows = [
    ...(capture.kind === 'used'
      ? []
      : [{ row: captureRow(prompt, now), isNews: !!captureWarning(capture) }]),
    ...(folder === undefined
      ? []
      : [
          {
            row: workingFolderRow(prompt, folder),
            isNews: isPinned(prompt) || folder !== workspace.folder,
          },
        ]),
  ];
  const those = (isNews: boolean): Row[] =>
    rows.flatMap((each) => (each.isNews === isNews ? each.row : []));
  return [
    setUpRow(prompt, those(false)),
    ...realPromptRows(prompt, now),
    ...those(true),
    ...otherHarnessRows(prompt),
    ...trialRows(prompt),
    ...activeFileRows(prompt),
    ...windowRows(prompt),
  ];
}
