import type { Mark, Place } from '../../server/src/protocol';
import { sketch, type Sketch, type Traits } from './dom';
import { editor } from './editor';

const open = (place?: Place) => (): void => editor.postMessage({ type: 'open', place });

/** A button to the mark's source or, for what is in no file, to the final prompt. */
export const link = (
  { key, label, description, place }: Mark<Place>,
  traits: Traits,
  content: Parameters<typeof sketch>[2] = label,
): Sketch =>
  sketch(
    'button',
    {
      key,
      attributes: { title: description, 'aria-label': description },
      onClick: open(place),
      ...traits,
    },
    content,
  );

/** A shape that only the pointer reaches, as a button nearby says and does the same. */
export const shape = ({ key, description, place }: Mark<Place>, traits: Traits): Sketch =>
  sketch('span', {
    key,
    attributes: { title: description },
    onClick: place && open(place),
    ...traits,
  });

/** Its buttons share one stop of the Tab key; see `arrows.ts`. */
export const toolbar = (name: string, label: string, content: readonly Sketch[]): Sketch =>
  sketch('div', { class: name, attributes: { role: 'toolbar', 'aria-label': label } }, content);

export const section = (
  name: string,
  title: string,
  content: readonly (Sketch | false | undefined)[],
): Sketch =>
  sketch('section', { class: name, attributes: { 'aria-label': title } }, [
    sketch('h2', {}, title),
    ...content,
  ]);

export const note = (words: string | undefined): Sketch | undefined =>
  words === undefined ? undefined : sketch('p', { class: 'note' }, words);
