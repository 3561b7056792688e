import type { MarkdownIt } from 'markdown-it';
import { once } from './remember';

/** Made on first use. It leaves inline syntax unparsed, which is nine tenths of the cost. */
export const blockParser = (create: () => MarkdownIt): (() => MarkdownIt) =>
  once(() => {
    const parser = create();
    parser.core.ruler.enableOnly(['normalize', 'block']);
    return parser;
  });
