import { rememberText } from '../text/remember';
import { entryOf, type Entry } from './entries';
import { plainText, shapeOf } from './shape';
import { likelyKindOf, type LineKind } from './signals';
import { certainKindOf } from './signals/certain';
import { hasChangingPlaceholder } from './signals/placeholders';
import { statementsOf, withoutCellBorders } from './statements';

/** All that a line's own text shows. */
export interface Traits {
  readonly shape: string;
  readonly kind: LineKind | undefined;
  /** The kind holds under any heading, and inside a log. */
  readonly isCertain: boolean;
  /** It opens with a rule or an order, and so reports nothing. */
  readonly isOrder: boolean;
  readonly hasLabel: boolean;
  readonly entry: Entry | undefined;
}

/** Stamps and entries show in a line's first words. The cut also bounds every pattern's work. */
const LONGEST_LINE = 300;
const LONGEST_TEMPLATE_LINE = 2000;
const LINES_REMEMBERED = 50_000;

const rememberedTraitsOf = rememberText(LINES_REMEMBERED, (text): Traits => {
  const opening = text.slice(0, LONGEST_LINE);
  const plain = plainText(opening);
  const shape = shapeOf(plain);
  const { stated, note } = statementsOf(shape);
  const certainKind = certainKindOf(withoutCellBorders(shape));
  const likelyKind = (): LineKind | undefined => {
    if (hasChangingPlaceholder(text)) return 'placeholder';
    return text.length > LONGEST_LINE ? undefined : likelyKindOf(stated.concat(note));
  };
  return {
    shape,
    kind: certainKind ?? likelyKind(),
    isCertain: certainKind !== undefined,
    isOrder: stated.length === 0,
    hasLabel: Boolean(stated[0]?.label),
    entry: entryOf(opening, plain, shape),
  };
});

/** A keystroke changes one line, so the traits of all the others are remembered. */
export const traitsOf = (text: string): Traits =>
  rememberedTraitsOf(text.trim().slice(0, LONGEST_TEMPLATE_LINE));
