import type { Dial } from '../../server/src/protocol';
import type { ToPage } from '../src/panel/messages';
import { classes, sketch, text, type Sketch } from './dom';
import { editor } from './editor';

const STEPS = [
  10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90,
];

/** Round values from 100 to a million. They never change, so the scale cannot move under a drag. */
const STOPS = [...[10, 100, 1000, 10_000].flatMap((unit) => STEPS.map((n) => n * unit)), 1_000_000];

const stopAt = (value: number): number =>
  Math.max(
    0,
    STOPS.findLastIndex((stop) => stop <= value),
  );

let lastSerial = 0;

function tryLimit(option: string, value?: number): void {
  editor.postMessage({ type: 'try', option, value, serial: ++lastSerial });
}

function dialView(
  { option, label, value, unit, isTrial }: Dial,
  { trials, serial }: ToPage,
): Sketch {
  const isSettled = serial === lastSerial;
  const id = `dial-${option}`;
  const slider = sketch('input', {
    class: 'slider',
    attributes: {
      id,
      type: 'range',
      max: String(STOPS.length - 1),
      'aria-valuetext': `${value} ${unit}${isTrial ? ', on trial' : ''}`,
    },
    value: isSettled ? String(stopAt(value)) : undefined,
    onInput: ({ valueAsNumber }) => tryLimit(option, STOPS[valueAsNumber]),
  });
  const field = sketch('input', {
    class: 'field',
    attributes: {
      type: 'number',
      min: '1',
      max: '10000000',
      required: '',
      'aria-label': `${label} in ${unit}`,
    },
    value: isSettled ? String(value) : undefined,
    onInput({ validity, valueAsNumber }) {
      if (validity.valid && Number.isSafeInteger(valueAsNumber)) tryLimit(option, valueAsNumber);
    },
  });
  const reset = sketch(
    'button',
    {
      class: 'reset',
      attributes: { 'aria-label': `Reset the ${label.toLowerCase()}` },
      onClick() {
        // This button is about to go, and the focus would go with it.
        document.getElementById(id)?.focus();
        tryLimit(option);
      },
    },
    'Reset',
  );
  return sketch('div', { key: option, class: classes('dial', isTrial && 'trial') }, [
    sketch('label', { attributes: { for: id } }, label),
    slider,
    field,
    trials.includes(option) ? reset : text('unit', isTrial ? 'by option' : unit),
  ]);
}

export function dialsView(dials: readonly Dial[], message: ToPage): Sketch | undefined {
  if (dials.length === 0) return undefined;
  const isTrial = dials.some((dial) => dial.isTrial);
  return sketch('div', { key: 'dials', class: classes('dials', isTrial && 'trial') }, [
    ...dials.map((dial) => dialView(dial, message)),
    sketch(
      'p',
      { class: 'note', attributes: { role: 'status' } },
      isTrial
        ? 'Trying other limits. Your config is unchanged.'
        : 'Drag to try other limits. No config is changed.',
    ),
  ]);
}
