import type { Bar, Mark, Place, Slice } from '../../server/src/protocol';
import { classes, sketch, text, type Sketch } from './dom';
import { link, section, toolbar } from './marks';

const lookOf = ({ isOwn, certainty }: Slice<Place>): string =>
  classes(isOwn ? 'own' : 'builtin', certainty);

const LEGEND: readonly [look: string, words: string][] = [
  ['own exact', 'Your text'],
  ['builtin exact', 'Built in'],
  ['builtin estimate', 'Built in, estimated'],
  ['builtin unknown', 'Built in, size unknown'],
];

const slice = (each: Slice<Place>): Sketch =>
  link(each, { class: classes('slice', lookOf(each), each.isCut && 'cut'), size: each.tokens }, [
    each.certainty === 'unknown'
      ? text('query', '?')
      : sketch('span', { class: 'caption' }, [
          text('name', each.label),
          text('figure', each.isCut ? `${each.figure} · cut` : each.figure),
        ]),
  ]);

/** Its label hangs over the wider side, where there is room. */
const boundaryMark = (mark: Mark<Place>, [before, after]: Bar<Place>['zones']): Sketch =>
  link(
    mark,
    { class: classes('boundary', (before?.tokens ?? 0) < (after?.tokens ?? 0) && 'early') },
    [text('flag', mark.label)],
  );

const zoneCaption = ({ zone, label, description, figure }: Bar<Place>['zones'][0]) =>
  sketch('span', { key: zone, class: 'zone', attributes: { title: description } }, [
    text('name', label),
    text('figure', figure),
  ]);

function legend(slices: readonly Slice<Place>[]): Sketch {
  const looks = new Set(slices.map(lookOf));
  return sketch(
    'div',
    { class: 'legend' },
    LEGEND.filter(([look]) => looks.has(look)).map(([look, words]) =>
      sketch('span', { class: 'entry' }, [text(`swatch ${look}`, ''), text('name', words)]),
    ),
  );
}

/** The whole prompt, then the user's share alone, since that is often a sliver of it. */
export function barView({ zones, boundary }: Bar<Place>): Sketch {
  const slices = zones.flatMap((zone) => zone.slices);
  const own = slices.filter(({ isOwn }) => isOwn);
  const strip = (isShown: (each: Slice<Place>) => boolean, hasBoundary: boolean): Sketch[] =>
    zones.flatMap((zone, index) => [
      ...(boundary && hasBoundary && index === 1 ? [boundaryMark(boundary, zones)] : []),
      ...zone.slices.filter(isShown).map(slice),
    ]);
  const isOwnSplit = zones.every((zone) => zone.slices.some(({ isOwn }) => isOwn));
  return section('prompt', 'The prompt, in order', [
    sketch('div', { class: 'zones' }, zones.map(zoneCaption)),
    toolbar(
      'bar whole',
      'The whole prompt',
      strip(() => true, true),
    ),
    own.length > 0 && sketch('h3', {}, 'Your text, enlarged'),
    own.length > 0 &&
      toolbar(
        'bar enlarged',
        'Your text',
        strip(({ isOwn }) => isOwn, isOwnSplit),
      ),
    legend(slices),
  ]);
}
