import type { BuiltinSection, TextSection, Zone } from '../../model';
import { placeholder } from '../../prompt';
import { NAME } from './identity';

export const BOUNDARY = {
  line: '[OpenHands cache boundary: the dynamic block follows]',
  worksInFiles: false,
};

/** A section of the static block that is all the vendor's prose. Its tokens include the tags. */
export const tagged = (tag: string, estimatedTokens: number, variant?: string): BuiltinSection => ({
  kind: 'builtin',
  zone: 'stable',
  title: tag,
  estimatedTokens,
  opening: `<${tag}>\n`,
  closing: `\n</${tag}>`,
  variant,
  note: variant,
});

/** The opening tag of a section of the dynamic block, and the vendor's prose that follows it. */
export const introduction = (tag: string, estimatedTokens: number): BuiltinSection => ({
  ...tagged(tag, estimatedTokens),
  zone: 'volatile',
  closing: '',
});

export const closingTag = (tag: string, joiner: string, inner = ''): TextSection => ({
  kind: 'text',
  zone: 'volatile',
  title: `End of ${tag}`,
  isMarker: true,
  joiner,
  opening: '',
  text: `${inner}</${tag}>`,
  closing: '',
});

/** Prose with no tag of its own. */
export const prose = (zone: Zone, title: string, estimatedTokens?: number): BuiltinSection => ({
  kind: 'builtin',
  zone,
  title,
  estimatedTokens,
});

/** What stands for the vendor's prose in the middle of a user's text. */
export const inlineProse = (title: string, estimatedTokens?: number): string =>
  placeholder(NAME, [prose('volatile', title, estimatedTokens)]);
