import { FILE_START } from '../../base/text/spans';
import { capitalise, countOf, listOf } from '../../base/text/wording';
import {
  describeReading,
  reads,
  type Reading,
  type ReaderTable,
  type ReadFile,
} from '../reader-table';
import { sentenceRows, type Row } from '../row';
import { shortNameOf } from '../totals';
import type { UnmirroredFile } from '../unmirrored-files';

const MAX_OPEN = 2;

const KINDS: Readonly<Record<Reading['status'], Row['kind']>> = {
  whole: 'reader',
  truncated: 'partial-reader',
  dropped: 'non-reader',
  'on-demand': 'later-reader',
  'not-loaded': 'non-reader',
  unknown: 'unknown',
};

interface Agent extends Reading {
  readonly name: string;
  readonly evidence: string | null;
}

function agentRow(file: ReadFile, agent: Agent): Row {
  const { harness, name, evidence, status, detail, isFault } = agent;
  const verdict = describeReading(file, agent);
  const isPlain = status === 'whole' && !agent.workingFolder && !agent.isLostBelow;
  const loss = reads(agent) ? 'some' : 'all';
  return {
    key: harness,
    kind: KINDS[status],
    label: name,
    description: verdict,
    tooltip: `${name}: ${[verdict, detail].filter(Boolean).join(', ')}.\n${capitalise(evidence ?? 'no sign that it is used here')}.\nClick to see its prompt.`,
    loss: isFault ? loss : undefined,
    reader: { harness, agent: agent.agent, folder: agent.workingFolder ?? agent.workspace },
    isOpen: isFault,
    children: isPlain ? [] : sentenceRows(capitalise(detail)),
  };
}

function answerFor({ kind }: ReadFile, used: readonly Agent[]): string {
  const losers = used.filter(({ isFault }) => isFault);
  const counted = losers.length > 0 ? losers : used.filter(reads);
  const loss = losers.every(reads) ? 'cut' : 'lost';
  const use = kind === 'instructions' ? 'read' : 'seen';
  const verb = losers.length > 0 ? loss : use;
  if (counted.length === 0) return `${verb} by none`;
  return used.length > 1 ? `${verb} by ${counted.length} of ${used.length}` : verb;
}

function fileRow({ harnesses, files }: ReaderTable, file: ReadFile): Row {
  const agents = harnesses.map(({ name, evidence }, index): Agent => ({
    name,
    evidence,
    ...(file.readers[index] as Reading),
  }));
  const isAnyUsed = agents.some(({ evidence }) => evidence !== null);
  const used = agents.filter(({ evidence }) => evidence !== null || !isAnyUsed);
  const others = agents.filter((agent) => !used.includes(agent));
  const readers = listOf(used.filter(reads).map(({ name }) => name));
  const isLost = used.some(({ isFault }) => isFault);
  const unused: Row = {
    key: 'others',
    kind: 'note',
    label: 'Other agents',
    description: 'no sign here',
    children: others.map((agent) => agentRow(file, agent)),
  };
  return {
    key: file.path,
    kind: 'file',
    label: shortNameOf(file.title),
    description: answerFor(file, used),
    tooltip: `${file.path}\nRead by ${readers || 'no agent that is used here'}.`,
    loss: isLost ? 'some' : undefined,
    place: { path: file.path, span: FILE_START },
    isOpen: files.length <= MAX_OPEN || isLost,
    children: [
      ...used.map((agent) => agentRow(file, agent)),
      ...(others.length > 0 ? [unused] : []),
    ],
  };
}

const unmirroredRow = ({ path, title, agent }: UnmirroredFile): Row => ({
  key: path,
  kind: 'file',
  label: shortNameOf(title),
  description: `for ${agent}`,
  tooltip: `${path}\n${agent} is not mirrored, so what it makes of this file is not known.`,
  place: { path, span: FILE_START },
});

function group(kind: Row['kind'], label: string, children: readonly Row[]): Row[] {
  const lost = children.filter(({ loss }) => loss).length;
  const description =
    lost > 0 ? `${lost} of ${children.length} lost or cut` : countOf(children.length, 'files');
  const loss = lost > 0 ? 'some' : undefined;
  return children.length > 0
    ? [{ key: label, kind, label, description, loss, isOpen: lost > 0, children }]
    : [];
}

/** A row for each file, and under it one for each agent. */
export function readerRows(table: ReaderTable): Row[] {
  const rowsOf = (kind: ReadFile['kind']): Row[] =>
    table.files.filter((file) => file.kind === kind).map((file) => fileRow(table, file));
  return [
    ...rowsOf('instructions'),
    ...group('catalogue', 'Skills', rowsOf('skill')),
    ...group('catalogue', 'Other listed files', rowsOf('listed')),
    ...group('unknown', 'Not mirrored', table.unmirrored.map(unmirroredRow)),
  ];
}
