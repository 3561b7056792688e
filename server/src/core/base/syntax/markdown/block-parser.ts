import type { MarkdownIt } from 'markdown-it';
import { markdownIt } from '../../libraries';
import { once } from '../../memoize';

/** Made on first use. It leaves inline syntax unparsed, which is nine tenths of the cost. */
export const blockParser = (
  create: (Parser: ReturnType<typeof markdownIt>) => MarkdownIt,
): (() => MarkdownIt) =>
  once(() => {
    const parser = create(markdownIt());
    parser.core.ruler.enableOnly(['normalize', 'block']);
    return parser;
  });
