import type { Span } from '../../text/spans';
import type { Line, Section } from '../sections';

/** Lines that change together, and so are reported and moved as one. */
export interface Unit extends Span {
  readonly kind: 'log' | 'status' | 'stamp' | 'reading';
}

/** With its subsections, unless its heading is the title of the whole file. */
export function spanOfSection({ heading, lines }: Section): Span | undefined {
  if (!heading) return undefined;
  const end = heading.level > 1 ? heading.end : (lines.at(-1)?.block.end ?? heading.bodyStart);
  return { start: heading.start, end };
}

/** From the first line to the last. Half a table or half a code block cannot be moved. */
export function unitOf(kind: Unit['kind'], lines: readonly Line[]): Unit[] {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return [];
  const isIndivisible = first.block.kind === 'table' || first.block.kind === 'code';
  return [
    { kind, start: isIndivisible ? first.block.start : first.span.start, end: last.block.end },
  ];
}

/** Groups of neighbours, split wherever one does not continue the one before. */
export function runsOf<Item>(
  items: readonly Item[],
  continues: (previous: Item, next: Item) => boolean,
): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  let previous: Item | undefined;
  for (const item of items) {
    if (previous !== undefined && continues(previous, item)) runs.at(-1)?.push(item);
    else runs.push([item]);
    previous = item;
  }
  return runs;
}

export const isMostly = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  items.length > 0 && 2 * items.filter(test).length >= items.length;

/** Each line that ends in a colon, followed by the lines that it introduces. */
export const listsUnderLeads = (lines: readonly Line[]): [Line, ...Line[]][] =>
  runsOf(lines, (a, b) => a.lead === b.lead).flatMap((list): [Line, ...Line[]][] => {
    const [{ lead }] = list;
    return lead && lead.block.kind !== 'table' ? [[lead, ...list]] : [];
  });
