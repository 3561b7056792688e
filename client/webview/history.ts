import type { Picture, Place } from '../../server/src/protocol';
import { classes, sketch, text, type Sketch } from './dom';
import { editor } from './editor';
import { link, note, section, toolbar } from './marks';

export function historyView(history: NonNullable<Picture<Place>['history']>): Sketch {
  const most = Math.max(...history.sections.map(({ changes }) => changes));
  const rows = history.sections.map((churn) =>
    link(churn, { class: classes('weight', churn.isFault && 'spoiling') }, [
      text('name', churn.label),
      text('file', churn.file),
      text('figure', churn.figure),
      sketch('span', { class: 'beam', size: churn.changes / most }),
    ]),
  );
  const onClick = (): void => editor.postMessage({ type: 'optimise' });
  return section('history', 'What changes most', [
    toolbar('weights', 'Sections that change', rows),
    note(history.notes.join(' ')),
    sketch('button', { class: 'action', onClick }, 'Optimise for caching'),
  ]);
}
