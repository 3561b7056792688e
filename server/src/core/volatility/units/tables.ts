import type { Matcher } from '../pattern';
import { anyOf, pattern, terms } from '../patterns';
import type { Line, Section } from '../sections';
import { DATE, RELATIVE, TIME } from '../shape';
import { traitsOf } from '../traits';
import { MEASURE, RESOURCE, TALLY } from '../vocabulary/amounts';
import { ATTRIBUTE } from '../vocabulary/standing';
import { LATEST, NOW, REWRITTEN } from '../vocabulary/time';
import { PASSING_STATE, STATE_NAME } from '../vocabulary/work';
import { runsOf, type Unit } from './unit';

interface LiveColumn {
  readonly kind: Unit['kind'];
  readonly header: Matcher;
  readonly cell: Matcher;
}

const SIGNED_SHARE = /^[+−▲▼-] ?\d+[.,]\d+ ?%$/;
const CHECKED = terms`checked, seen, geprüft, revisado`;

const LIVE_COLUMNS: readonly LiveColumn[] = [
  {
    kind: 'stamp',
    header: pattern`^${anyOf(LATEST, REWRITTEN, CHECKED)}`,
    cell: pattern`[${DATE}${TIME}${RELATIVE}]`,
  },
  { kind: 'stamp', header: /^/, cell: pattern`^${RELATIVE}$` },
  { kind: 'reading', header: /^/, cell: SIGNED_SHARE },
  {
    kind: 'reading',
    header: pattern`${anyOf(NOW, TALLY)}`,
    cell: /^[$€£¥]?\d[\d,]*(?:\.\d+)?(?![.\d])/,
  },
  {
    kind: 'reading',
    header: pattern`${anyOf(MEASURE, RESOURCE, terms`temp~, usage, reading, 温度`)}`,
    cell: /^[$€£¥]\d|^-?\d[\d.,]* ?(?:%|°|ms)/,
  },
  { kind: 'status', header: pattern`^${STATE_NAME}$`, cell: pattern`^${PASSING_STATE}` },
];

const cellsIn = (shape: string): string[] => shape.replace(/^\| ?| ?\|$/g, '').split(/ ?\| ?/);
const cellsOf = ({ traits }: Line): string[] => cellsIn(traits.shape);

const UNDER_HEADER = /^[\s>|:]*-[\s|:-]*$/;

const laterCellsIn = (line: string): string[] => cellsIn(traitsOf(line).shape).slice(1);

/** Whether those lines hold both the header and a cell of some kind of live column. */
export function mayHoldLiveTable(lines: readonly string[]): boolean {
  const headers = lines.filter((_, index) => UNDER_HEADER.test(lines[index + 1] ?? ''));
  if (headers.length === 0) return false;
  const [names, cells] = [headers.flatMap(laterCellsIn), lines.flatMap(laterCellsIn)];
  return LIVE_COLUMNS.some(
    ({ header, cell }) =>
      cells.some((text) => cell.test(text)) && names.some((name) => header.test(name)),
  );
}

function kindOfTable([header, ...rows]: readonly [Line, ...Line[]]): Unit['kind'] | undefined {
  const names = cellsOf(header);
  const body = rows.filter(({ framing }) => framing === 'open').map(cellsOf);
  // The first column names the rows, so states in it are a legend.
  const isLive = (column: LiveColumn, name: string, index: number): boolean =>
    index > 0 &&
    body.some((cells) => column.cell.test(cells[index] ?? '')) &&
    column.header.test(name) &&
    !ATTRIBUTE.test(name);
  return LIVE_COLUMNS.find((column) => names.some((name, index) => isLive(column, name, index)))
    ?.kind;
}

/** The tables that have a column which is kept up to date. */
export function liveTablesIn({ lines }: Section): Unit[] {
  const rows = lines.filter(({ block }) => block.kind === 'table');
  return runsOf(rows, (a, b) => a.block === b.block).flatMap((table) => {
    const kind = kindOfTable(table);
    const { start, end } = table[0].block;
    return kind ? { kind, start, end } : [];
  });
}
