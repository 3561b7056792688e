// Makers for the three kinds of section, with nothing around the text unless `details` says so.
import { trimSpan } from '../base/text/spans';
import { slice, textOf, type Traced } from '../base/text/traced';
import type { BuiltinSection, FileSection, Section, TextSection, Zone } from '../model/assembly';
import { placeholder } from '../model/render';

/** A zone of the system prompt, or a zone and the message that it is sent in. */
export type Placement = Zone | Pick<Section, 'zone' | 'message'>;

type Details<Kind extends Section> = Partial<Omit<Kind, 'kind' | 'zone'>>;

const placed = (place: Placement): Pick<Section, 'zone' | 'message'> =>
  typeof place === 'string' ? { zone: place } : { zone: place.zone, message: place.message };

export const fileSection = (
  place: Placement,
  path: string,
  body: Traced,
  details?: Details<FileSection>,
): FileSection => ({
  kind: 'file',
  ...placed(place),
  path,
  opening: '',
  body,
  closing: '',
  ...details,
});

export const textSection = (
  place: Placement,
  title: string,
  text: string,
  details?: Details<TextSection>,
): TextSection => ({
  kind: 'text',
  ...placed(place),
  title,
  opening: '',
  text,
  closing: '',
  ...details,
});

export const builtinSection = (
  place: Placement,
  title: string,
  estimatedTokens?: number,
  details?: Details<BuiltinSection>,
): BuiltinSection => ({ kind: 'builtin', ...placed(place), title, estimatedTokens, ...details });

/** What stands for the vendor's prose in the middle of other text. */
export const inlinePlaceholder = (name: string, title: string, tokens?: number): string =>
  placeholder({ harness: { name }, tokenizer: 'o200k_base' }, [
    builtinSection('unknown', title, tokens),
  ]);

/** As JavaScript's `trim` leaves it. */
export function trimmed(body: Traced): Traced {
  const text = textOf(body);
  const { start, end } = trimSpan(text, { start: 0, end: text.length });
  return slice(body, start, end);
}
