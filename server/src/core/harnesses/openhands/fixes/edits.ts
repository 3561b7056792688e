import { readIfPossible } from '../../../base/files/read-text';
import { departure, inOrder } from '../../../analysis/fixes/excerpt';
import type { Destination } from '../../../analysis/fixes/links';
import { type Excerpt, edited, type FileEdit } from '../../../model/fix';
import { unitsOf } from '../../../analysis/fixes/units';
import { asSource, type SourceText } from '../../../base/text/source';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { InputFile } from '../../../model/assembly';
import type { Span } from '../../../base/text/spans';
import { textOf } from '../../../base/text/traced';
import type { InlineText } from '../launch-text';
import { literalOf } from '../literal';

export const excerptOf = (file: InputFile, source: SourceText, span: Span): Excerpt => ({
  file,
  source,
  units: unitsOf(source, [span], undefined),
});

/** Part of an option's text, as if that were a file named after the option. */
export function excerptOfOption({ origin, keys, text }: InlineText, span: Span): Excerpt {
  const title = keys.at(-1) ?? '';
  const file: InputFile = {
    path: origin.path,
    title,
    role: 'instructions',
    status: 'whole',
    omissions: [],
  };
  return excerptOf(file, asSource(text), span);
}

export const removalOf = (excerpt: Excerpt, to?: Destination): FileEdit => ({
  path: excerpt.file.path,
  source: excerpt.source,
  edits: departure(excerpt, to),
});

export const textWithout = (excerpt: Excerpt): string => textOf(edited(removalOf(excerpt)));

export function replaceLiteral(prompt: ResolvedPrompt, text: InlineText, value: string): FileEdit {
  const { path, span } = literalOf(prompt, text);
  const source = readIfPossible(prompt.host, path);
  return { path, source, edits: [{ span, text: JSON.stringify(value) }] };
}

/** Both ends may be in the project file, which takes one edit. */
export const combined = (to: FileEdit, from: FileEdit): FileEdit[] =>
  to.path === from.path ? [{ ...to, edits: inOrder([...to.edits, ...from.edits]) }] : [to, from];
