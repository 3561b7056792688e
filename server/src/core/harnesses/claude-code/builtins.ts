import type { Boundary, BuiltinSection, TextSection, Zone } from '../../model';
import { placeholder } from '../../prompt';
import { NAME } from './identity';

export const FIRST_MESSAGE = 'first user message';
export const SYSTEM_MESSAGE = 'system message';

export const REMINDER_OPENING = '<system-reminder>\n';
export const REMINDER_CLOSING = '\n</system-reminder>';

export const BOUNDARY: Boundary = {
  line: '[Claude Code cache boundary: what follows varies between conversations]',
  worksInFiles: false,
};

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
const LAYOUTS = [
  DEFAULT_LAYOUT,
  { model: 'claude-sonnet-4-5', tools: 10_669, prompt: 5865, leadsWithEnvironment: true },
];

export const layoutFor = (model: string): Layout =>
  LAYOUTS.find((layout) => model.startsWith(layout.model)) ?? DEFAULT_LAYOUT;

export const builtin = (
  zone: Zone,
  title: string,
  estimatedTokens: number | undefined,
  rest?: Partial<BuiltinSection>,
): BuiltinSection => ({ kind: 'builtin', zone, title, estimatedTokens, ...rest });

/** For the vendor's words in the middle of a wrapper. */
export const standIn = (title: string, tokens?: number): string =>
  placeholder(NAME, [builtin('stable', title, tokens)]);

export const closingTag = (zone: Zone): TextSection => ({
  kind: 'text',
  zone,
  message: FIRST_MESSAGE,
  title: 'Closing tag',
  isMarker: true,
  joiner: '',
  opening: '',
  text: REMINDER_CLOSING,
  closing: '',
});
