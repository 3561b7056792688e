import { readIfPossible } from '../../files/read-text';
import type { SourceText } from '../../host';
import type { Subject } from '../../inspect';
import type { Location } from '../../model';
import { nodeAt } from '../../text/json';
import { rememberText } from '../../text/remember';
import { textAt, type Span } from '../../text/spans';
import type { InlineText } from './given-text';

const ESCAPE = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|\r\n|[^])/g;
const CONTINUATION = /^\\[\r\n\u2028\u2029]/;

/** An option's text as if it were a file, with one identity for as long as it is unchanged. */
export const asSource = rememberText(16, (text): SourceText => ({ text, isUtf8: true }));

/** The JSON string that holds the text; or, if no file does, where its option is reported. */
export function literalOf(
  { project }: Subject,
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
export function locateIn(subject: Subject, text: InlineText, { start, end }: Span): Location {
  const { path, span } = literalOf(subject, text);
  const source = span.start < span.end && readIfPossible(subject.host, path);
  if (!source) return { path, span };
  const at = (offset: number): number => span.start + offsetIn(textAt(source.text, span), offset);
  return { path, span: { start: at(start), end: at(end) } };
}
