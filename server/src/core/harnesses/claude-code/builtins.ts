// Claude Code's own text, known only by its markers and its size.
import type { Section } from '../../model/assembly';
import { inlinePlaceholder, textSection, type Placement } from '../../toolkit/sections';
import { NAME } from './locations';

export const FIRST_MESSAGE = {
  stable: { zone: 'stable', message: 'first user message' },
  volatile: { zone: 'volatile', message: 'first user message' },
} as const;
export const SYSTEM_MESSAGE = { zone: 'volatile', message: 'system message' } as const;

export const REMINDER_OPENING = '<system-reminder>\n';
export const REMINDER_CLOSING = '\n</system-reminder>';

export const DEFAULT_MODEL = 'claude-opus-5-6';

/** How the request is laid out for a model. Sizes are o200k tokens. */
export interface Layout {
  readonly model: string;
  readonly tools: number;
  readonly prompt: number;
  /** Whether the environment and the lists of agents and skills come ahead of the files. */
  readonly leadsWithEnvironment: boolean;
}

const DEFAULT_LAYOUT = {
  model: DEFAULT_MODEL,
  tools: 7126,
  prompt: 1530,
  leadsWithEnvironment: false,
};
const EARLIER_LAYOUT = {
  model: 'claude-sonnet-4-5',
  tools: 10_669,
  prompt: 5865,
  leadsWithEnvironment: true,
};
/** Those up to 4.7, which get no system message after the user's. */
const EARLIER_MODEL = /claude-[23]\b|(?:opus|sonnet|haiku)-4\b(?!-(?:[89]|1\d)\b)/;

export const layoutFor = (model: string): Layout =>
  EARLIER_MODEL.test(model) ? EARLIER_LAYOUT : DEFAULT_LAYOUT;

/** For vendor text that was measured in characters. */
export const tokensIn = (characters: number): number => Math.round(characters / 4.5);

/** For the vendor's words in the middle of a wrapper. */
export const standIn = (title: string, tokens?: number): string =>
  inlinePlaceholder(NAME, title, tokens);

export const closingTag = (place: Placement): Section =>
  textSection(place, 'Closing tag', REMINDER_CLOSING, { isMarker: true, joiner: '' });
