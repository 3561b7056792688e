// How one memory file is laid into the prompt, here and in forks.
import type { FileSection } from '../../model';
import { trimSpan } from '../../text/spans';
import { select, textOf, type Traced } from '../../text/traced';

export type Wrapper = Pick<FileSection, 'opening' | 'closing'>;

export const contextWrapper = (label: string): Wrapper => ({
  opening: `--- Context from: ${label} ---\n`,
  closing: `\n--- End of Context from: ${label} ---`,
});

export function trimmed(body: Traced): Traced {
  const text = textOf(body);
  return select(body, [trimSpan(text, { start: 0, end: text.length })]);
}
