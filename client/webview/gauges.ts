import type { Gauge, Picture, Place } from '../../server/src/protocol';
import { classes, sketch, text, type Sketch } from './dom';
import { link, note, section, shape, toolbar } from './marks';

function track({ used, scale, limit, parts, isEstimate }: Gauge<Place>): Sketch {
  return sketch('div', { class: 'track', attributes: { 'aria-hidden': 'true' } }, [
    sketch(
      'div',
      { key: 'fill', class: classes('fill', isEstimate && 'estimate'), size: used / scale },
      parts.map((part) => shape(part, { class: `part ${part.kind}`, size: part.size })),
    ),
    limit && shape(limit, { class: 'tick', size: limit.value / scale }),
  ]);
}

function gaugeView(gauge: Gauge<Place>): Sketch {
  const { key, state, figure, limit, legend } = gauge;
  return sketch('div', { key, class: `gauge ${state}` }, [
    sketch('div', { class: 'title' }, [
      link(gauge, { class: 'name' }),
      state !== 'fits' && text('badge', state),
    ]),
    track(gauge),
    limit?.place
      ? link(limit, { class: 'figure' }, figure)
      : sketch('span', { class: 'figure', attributes: { title: limit?.description } }, figure),
    legend.length > 0 &&
      sketch(
        'div',
        { class: 'legend' },
        legend.map((part) =>
          link(part, { class: 'entry' }, [
            text(`swatch part ${part.kind}`, ''),
            text('name', part.label),
          ]),
        ),
      ),
    note(gauge.note),
  ]);
}

export function gaugesView({ files, pools }: Picture<Place>, dials: Sketch | undefined): Sketch {
  const hasLimits = pools.length > 0 || files.items.some(({ limit }) => limit);
  return section('limits', hasLimits ? 'Files against their limits' : 'Files by size', [
    dials,
    toolbar('gauges', 'Files', [
      ...files.items.map(gaugeView),
      ...(pools.length > 0 ? [sketch('h3', {}, 'Shared by several files')] : []),
      ...pools.map(gaugeView),
    ]),
    note(files.items.length > 0 ? files.rest : 'No instruction file is sent.'),
  ]);
}
