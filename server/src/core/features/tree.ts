import { displayPath } from '../files/paths';
import type { Subject } from '../inspect';
import { SESSION_NAMES, type BuiltinSection, type InputFile, type Pool, type Zone } from '../model';
import { fingerprintOf, runsOf, runTitle, unsentFiles, type Run } from '../prompt';
import { FILE_START } from '../text/spans';
import { capitalise, countOf, percent } from '../text/wording';
import { sum, tokensOf } from '../tokens';
import { sentRow, unsentRow } from './file-rows';
import type { Row } from './row';
import { describeBudget } from './sizes';
import { describeHarness } from './totals';

const ZONE_NOTES: Record<Zone, string> = {
  stable: 'The provider caches this part. Any change in it makes the provider read it again.',
  volatile: 'This part comes after the cache boundary, so it can change and leave the rest cached.',
};

const estimate = (tokens: number): string => `~${countOf(tokens, 'tokens')}`;

function builtinRow(subject: Subject, label: string, sections: readonly BuiltinSection[]): Row {
  const tokens = sum(sections.map(({ estimatedTokens }) => estimatedTokens));
  const share = percent(tokens, tokensOf(subject).total);
  return {
    key: sections[0]?.title ?? label,
    kind: 'builtin',
    label,
    description: `${estimate(tokens)} · ${share} of prompt`,
    tooltip: `${subject.harness.name}'s own text, which is not shown. Its size is that of a stock install.`,
    children:
      sections.length > 1
        ? sections.map((section) => builtinRow(subject, section.title, [section]))
        : [],
  };
}

function runRows(subject: Subject, run: Run, files: ReadonlyMap<string, InputFile>): Row[] {
  if (run.kind === 'builtin') return [builtinRow(subject, runTitle(run.sections), run.sections)];
  const rows = run.sections.map((section) =>
    sentRow(subject, files.get(section.path) as InputFile, section),
  );
  const label = run.sections[0]?.catalogue;
  if (label === undefined) return rows;
  const tokens = countOf(
    sum(run.sections.map((section) => tokensOf(subject).of(section))),
    'tokens',
  );
  const loss = rows.some((row) => row.loss) ? 'some' : undefined;
  return [
    {
      key: label,
      kind: 'catalogue',
      label,
      description: `${tokens} · ${rows.length} listed`,
      loss,
      children: rows,
    },
  ];
}

function zoneRow(subject: Subject, zone: Zone): Row {
  const { assembly } = subject;
  const tokens = tokensOf(subject);
  const files = new Map(assembly.files.map((file) => [file.path, file]));
  const fingerprint = zone === 'stable' ? `\nFingerprint: ${fingerprintOf(subject)}` : '';
  return {
    key: zone,
    kind: zone,
    label: capitalise(zone),
    description: `${estimate(tokens[zone])} · ${percent(tokens[zone], tokens.total)}`,
    tooltip: `${ZONE_NOTES[zone]}\nCounted in ${tokens.tokenizer}; built-in text is estimated.${fingerprint}`,
    children: runsOf(assembly, zone).flatMap((run) => runRows(subject, run, files)),
  };
}

const poolRow = (pool: Pool): Row => ({
  key: pool.name,
  kind: 'budget',
  label: `${capitalise(pool.name)} limit`,
  description: `${pool.isEstimate ? '~' : ''}${describeBudget(pool)}`,
  tooltip: `The limit is ${pool.limit.source}.`,
  loss: pool.used > pool.limit.value ? 'some' : undefined,
  place: pool.limit.location && { path: pool.limit.location.path, span: pool.limit.location.span },
});

function setUpRow(subject: Subject): Row {
  const { host, workspace, discovery, assembly, session } = subject;
  const { release, config, agent } = discovery;
  const detail = (kind: Row['kind'], label: string, description: string): Row => ({
    key: label,
    kind,
    label,
    description,
    tooltip: `${label}: ${description}`,
  });
  const configName = config.path
    ? displayPath(host, host.path.dirname(workspace.folder), config.path)
    : 'none';
  return {
    key: 'set-up',
    kind: 'set-up',
    label: describeHarness(subject),
    description: `${host.path.basename(workspace.folder)} · agent ${agent} · ${session} session`,
    tooltip: `${workspace.folder}\n${capitalise(workspace.evidence)}.\nRelease: ${release.reason}.\nConfig: ${config.path ?? 'none'}; ${config.reason}.`,
    children: [
      detail('harness', 'Harness', workspace.evidence),
      detail('harness', 'Release', `${release.version} · ${release.reason}`),
      detail('agent', 'Agent', agent),
      detail('session', 'Session', SESSION_NAMES[session]),
      {
        ...detail('config', 'Config', `${configName} · ${config.reason}`),
        place: config.path === undefined ? undefined : { path: config.path, span: FILE_START },
      },
      ...assembly.pools.map(poolRow),
      ...assembly.caveats.map((caveat) => detail('note', 'Assumed', caveat)),
    ],
  };
}

const trialRows = ({ discovery, choices }: Subject): Row[] =>
  discovery.adjustableLimits
    .filter(({ option }) => choices.options?.[option] !== undefined)
    .map(({ label, option, value }) => ({
      key: option,
      kind: 'trial',
      label: `Trying a ${label.toLowerCase()}`,
      description: countOf(value, 'characters'),
      tooltip: `This is not the limit in ${discovery.config.path ?? 'the config'}, which is unchanged.`,
    }));

/** The prompt from top to bottom, then what is not in it. */
export function treeOf(subject: Subject): Row[] {
  const { assembly } = subject;
  const unsent = unsentFiles(assembly).map(unsentRow);
  const tools: Row = {
    key: 'tools',
    kind: 'tools',
    label: 'Tool schemas',
    description: `${estimate(assembly.estimatedToolTokens)} · outside the totals`,
    tooltip: 'Sent beside the system prompt. Their size is that of a stock install.',
  };
  const notLoaded: Row = {
    key: 'not-loaded',
    kind: 'not-loaded',
    label: 'Not loaded',
    description: countOf(unsent.length, 'files'),
    children: unsent,
  };
  return [
    setUpRow(subject),
    ...trialRows(subject),
    ...(assembly.estimatedToolTokens > 0 ? [tools] : []),
    zoneRow(subject, 'stable'),
    zoneRow(subject, 'volatile'),
    ...(unsent.length > 0 ? [notLoaded] : []),
  ];
}
