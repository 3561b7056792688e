import { readIfPossible } from '../../../files/read-text';
import { inOrder, removal, type Excerpt } from '../../../fixes/excerpt';
import { edited, type FileEdit } from '../../../fixes/fix';
import { unitsOf } from '../../../fixes/units';
import type { SourceText } from '../../../host';
import type { Subject } from '../../../inspect';
import type { InputFile } from '../../../model';
import type { Span } from '../../../text/spans';
import { textOf } from '../../../text/traced';
import type { InlineText } from '../given-text';
import { asSource, literalOf } from '../literal';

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

export const removalOf = ({ file, source, units }: Excerpt): FileEdit => ({
  path: file.path,
  source,
  edits: inOrder(units.map((unit) => removal(source, unit))),
});

export const textWithout = (excerpt: Excerpt): string => textOf(edited(removalOf(excerpt)));

export function replaceLiteral(subject: Subject, text: InlineText, value: string): FileEdit {
  const { path, span } = literalOf(subject, text);
  const source = readIfPossible(subject.host, path);
  return { path, source, edits: [{ span, text: JSON.stringify(value) }] };
}

/** Both ends may be in the project file, which takes one edit. */
export const combined = (to: FileEdit, from: FileEdit): FileEdit[] =>
  to.path === from.path ? [{ ...to, edits: inOrder([...to.edits, ...from.edits]) }] : [to, from];
