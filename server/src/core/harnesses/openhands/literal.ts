// Maps an option's text onto the JSON string that holds it in the project file.
import { readIfPossible } from '../../base/files/read-text';
import type { ResolvedPrompt } from '../../contract/harness';
import { type Location, textAt, type Span } from '../../base/text/spans';
import { nodeAt } from '../../base/syntax/json';
import type { InlineText } from './launch-text';

const ESCAPE = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|\r\n|[^])/g;
const CONTINUATION = /^\\[\r\n\u2028\u2029]/;

/** The JSON string that holds the text; or, if no file does, where its option is reported. */
export function literalOf(
  { project }: ResolvedPrompt,
  { keys, origin, isEditable }: InlineText,
): Location {
  const { path, span } = (isEditable && nodeAt(project.root, 'options', ...keys)) || origin;
  return { path, span };
}

/** An offset into a string's value, as one into the string as written. */
function offsetIn(literal: string, offset: number): number {
  let written = offset + 1;
  for (const { 0: escape, index } of literal.matchAll(ESCAPE)) {
    if (index >= written) break;
    written += escape.length - (CONTINUATION.test(escape) ? 0 : 1);
  }
  return written;
}

/** Where part of an option's text is written. */
export function locateIn(prompt: ResolvedPrompt, text: InlineText, { start, end }: Span): Location {
  const { path, span } = literalOf(prompt, text);
  const source = span.start < span.end && readIfPossible(prompt.host, path);
  if (!source) return { path, span };
  const at = (offset: number): number => span.start + offsetIn(textAt(source.text, span), offset);
  return { path, span: { start: at(start), end: at(end) } };
}
