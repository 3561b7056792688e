import type { BuiltinSection, TextSection } from '../../model/assembly';
import { builtinSection, textSection } from '../../toolkit/sections';

export const NAME = 'OpenHands';
export const RELEASE = '1.43.1';

export const BOUNDARY = {
  line: '[OpenHands cache boundary: the dynamic block follows]',
  worksInFiles: false,
};

/** A section of the static block that is all the vendor's prose. Its tokens include the tags. */
export const tagged = (tag: string, estimatedTokens: number, variant?: string): BuiltinSection =>
  builtinSection('stable', tag, estimatedTokens, {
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

export const closingTag = (tag: string, joiner: string, inner = ''): TextSection =>
  textSection('volatile', `End of ${tag}`, `${inner}</${tag}>`, { isMarker: true, joiner });
