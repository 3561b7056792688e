import { framingOf } from './framing';
import { anyOf, wordCount } from './patterns';
import type { Traits } from './traits';
import { LATEST, NOW, REWRITTEN } from './vocabulary/time';
import { LOG_NAME, STATE_NAME, STATUS_NAME } from './vocabulary/work';

const LANGUAGE = /(?:```|~~~) ?(\w+)/;
const DATA_LANGUAGE = /^(?:te?xt|plain(?:text)?|log|jsonl?|ya?ml|toml|ini|csv)$/i;
const NAMES_STATE = anyOf(STATE_NAME, STATUS_NAME, LOG_NAME, NOW, LATEST, REWRITTEN);
const SENTENCE = /^(?:the|an?|this|it|you|der|die|das|el|la) |[.。]$/;
const LONGEST_CAPTION = 6;

const isCaption = ({ shape, isOrder }: Traits): boolean =>
  !isOrder && wordCount(shape) <= LONGEST_CAPTION && !SENTENCE.test(shape);

export function opensProgram(firstLine: string): boolean {
  const language = LANGUAGE.exec(firstLine)?.[1];
  return language !== undefined && !DATA_LANGUAGE.test(language);
}

/**
 * Whether a code block holds state that is kept in the file, or is only shown, as a program or a
 * sample is. A sentence that leads up to a block is the usual sign of a sample.
 */
export function purposeOfCode(
  firstLine: string,
  lineAbove: Traits | undefined,
): 'state' | 'shown' | 'unknown' {
  if (opensProgram(firstLine)) return 'shown';
  if (!lineAbove) return 'state';
  const { shape } = lineAbove;
  if (framingOf(shape) === 'sample') return 'shown';
  if (isCaption(lineAbove) && NAMES_STATE.test(shape)) return 'state';
  return shape.endsWith(':') ? 'shown' : 'unknown';
}
