import type { Cell, Place, Reach, Weight } from '../../server/src/protocol';
import { classes, sketch, text, type Sketch } from './dom';
import { editor } from './editor';
import { link, note, section, toolbar } from './marks';

type Session = Reach<Place>['sessions'][0];

const columnClass = (session: Session | undefined): string =>
  classes(session?.isCurrent && 'current');

const sessionHeader = (session: Session): Sketch =>
  sketch('th', { key: session.kind, class: columnClass(session), attributes: { scope: 'col' } }, [
    sketch(
      'button',
      {
        attributes: { title: `Inspect ${session.name}`, 'aria-pressed': String(session.isCurrent) },
        onClick: () => editor.postMessage({ type: 'session', kind: session.kind }),
      },
      session.kind,
    ),
  ]);

const lookOf = ({ reach, isFault }: Cell<Place>): string => classes(reach, isFault && 'fault');

const cellLink = (cell: Cell<Place>): Sketch =>
  link(cell, { class: `cell ${lookOf(cell)}` }, [text('dot', ''), text('name', cell.label)]);

function cellsOf(cells: readonly Cell<Place>[], sessions: readonly Session[]): Sketch[] {
  const attributes = { colspan: String(sessions.length) };
  return cells.map((cell, index) =>
    sketch(
      'td',
      cells.length === 1
        ? { key: cell.key, class: 'across', attributes }
        : { key: cell.key, class: columnClass(sessions[index]) },
      [cellLink(cell)],
    ),
  );
}

const LEGEND: readonly [look: string, words: string][] = [
  ['all', 'Sent'],
  ['some fault', 'Cut'],
  ['later', 'Loads later'],
  ['none', 'Left out'],
  ['none fault', 'Lost'],
];

export function reachView({ sessions, rows }: Reach<Place>): Sketch {
  const title = sessions.length > 1 ? 'Which session gets which file' : 'What is loaded';
  const rowHeader = (content: string | Sketch[]): Sketch =>
    sketch('th', { attributes: { scope: 'row' } }, content);
  const head = sketch('tr', {}, [sketch('td', {}), ...sessions.map(sessionHeader)]);
  const body = rows.items.map((row) =>
    sketch('tr', { key: row.key }, [
      rowHeader([link(row, { class: 'name' })]),
      ...cellsOf(row.cells, sessions),
    ]),
  );
  const foot = sketch('tr', {}, [
    rowHeader('Your tokens'),
    ...sessions.map((each) => sketch('td', { class: columnClass(each) }, each.figure)),
  ]);
  const seen = new Set(rows.items.flatMap(({ cells }) => cells.map(lookOf)));
  const legend = LEGEND.filter(([look]) => seen.has(look)).map(([look, words]) =>
    sketch('span', { class: `entry ${look}` }, [text('dot', ''), text('name', words)]),
  );
  return section('reach', title, [
    sketch('table', { attributes: { role: 'grid', 'aria-label': title } }, [
      sessions.length > 1 && sketch('thead', {}, [head]),
      sketch('tbody', {}, body),
      sessions.length > 1 && sketch('tfoot', {}, [foot]),
    ]),
    sessions.length > 1 && sketch('div', { class: 'legend' }, legend),
    note(rows.rest),
  ]);
}

export function heaviestView(weights: readonly Weight<Place>[]): Sketch | undefined {
  const [heaviest] = weights;
  if (!heaviest) return undefined;
  const rows = weights.map((weight) =>
    link(weight, { class: classes('weight', weight.isCut && 'cut') }, [
      text('name', weight.label),
      text('file', weight.file),
      text('figure', weight.figure),
      sketch('span', { class: 'beam', size: weight.tokens / heaviest.tokens }),
    ]),
  );
  return section('heaviest', 'Heaviest sections, in tokens', [
    toolbar('weights', 'Sections', rows),
  ]);
}
