/** What the panel's host and its page say to each other. The page imports only the types. */
import * as v from 'valibot';
import type { Picture, Place } from '../../../server/src/protocol';

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const position = v.object({ line: whole, character: whole });

export const FROM_PAGE = v.variant('type', [
  /** The page has loaded, which it does each time that its tab comes into view. */
  v.object({ type: v.literal('ready') }),
  /** With no place it asks for the final prompt, which is where built-in text is. */
  v.object({
    type: v.literal('open'),
    place: v.optional(
      v.object({ uri: v.string(), range: v.object({ start: position, end: position }) }),
    ),
  }),
  /** With no value it ends that trial. */
  v.object({
    type: v.literal('try'),
    option: v.string(),
    value: v.optional(v.pipe(whole, v.minValue(1))),
    serial: whole,
  }),
  v.object({ type: v.literal('optimise') }),
  v.object({ type: v.literal('session'), kind: v.string() }),
]);

export type FromPage = v.InferOutput<typeof FROM_PAGE>;

export interface ToPage {
  /** Both are absent when there is no workspace. */
  readonly uri?: string;
  readonly picture?: Picture<Place>;
  /** The options on trial in this window, which the page can therefore reset. */
  readonly trials: readonly string[];
  /** That of the last `try` which the picture reflects. An older one must not move a slider. */
  readonly serial: number;
}

/** What VS Code keeps while the page is hidden or the window closed. It holds no file's text. */
export const SAVED_STATE = v.object({ uri: v.optional(v.string()), scroll: v.number() });

export type SavedState = v.InferOutput<typeof SAVED_STATE>;
