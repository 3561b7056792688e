import { FILE_START } from '../../base/text/spans';
import { capitalise, listOf } from '../../base/text/wording';
import { reads, VERDICTS, type Reading, type ReaderTable, type ReadFile } from '../reader-table';
import type { Row } from '../row';

const MAX_OPEN = 2;

function fileRow({ harnesses, files }: ReaderTable, { path, title, readers }: ReadFile): Row {
  const isAnyUsed = harnesses.some(({ evidence }) => evidence !== null);
  const rows = harnesses.map(({ id, name, evidence }, index) => {
    const reader = readers[index] as Reading;
    const { status, detail, isFault } = reader;
    const verdict = [VERDICTS[status], detail].filter(Boolean);
    const row: Row = {
      key: id,
      kind: status === 'on-demand' ? 'later-reader' : reads(reader) ? 'reader' : 'non-reader',
      label: name,
      description: verdict.join(' · '),
      tooltip: `${name} ${verdict.join(': ')}.\n${capitalise(evidence ?? 'no sign that it is used here')}.\nClick to see its prompt.`,
      loss: isFault ? (reads(reader) ? 'some' : 'all') : undefined,
      reader: {
        harness: id,
        agent: reader.agent,
        folder: reader.workingFolder ?? reader.workspace,
      },
    };
    return { row, isRead: reads(reader), isUsed: evidence !== null || !isAnyUsed };
  });
  const names = rows.filter(({ isRead, isUsed }) => isRead && isUsed).map(({ row }) => row.label);
  const others = rows.filter(({ isUsed }) => !isUsed).map(({ row }) => row);
  const description = `read by ${names.length > 0 ? listOf(names) : 'no agent that is used here'}`;
  const unused: Row = {
    key: 'others',
    kind: 'note',
    label: 'Other agents',
    description: 'no sign of them here',
    children: others,
  };
  return {
    key: path,
    kind: 'file',
    label: title,
    description,
    tooltip: `${path}\n${capitalise(description)}.`,
    loss: rows.some(({ row }) => row.loss) ? 'some' : undefined,
    place: { path, span: FILE_START },
    isOpen: files.length <= MAX_OPEN || rows.some(({ row }) => row.loss),
    children: [
      ...rows.filter(({ isUsed }) => isUsed).map(({ row }) => row),
      ...(others.length > 0 ? [unused] : []),
    ],
  };
}

/** A row for each file, and under it one for each agent. */
export const readerRows = (readers: ReaderTable): Row[] =>
  readers.files.map((file) => fileRow(readers, file));
