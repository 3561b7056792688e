import type { SourceText } from '../host';
import { nodeAt, type JsonNode } from '../text/json';
import { lineEndOf, linesOf } from '../text/lines';
import { insertion, type TextEdit } from './fix';

/** On one line, spaced as a person would. */
export const inline = (value: unknown): string =>
  JSON.stringify(value, undefined, 1).replace(/\n */g, ' ');

/** Adds first entries to an object or a list. Nothing else is rewritten, so comments stay. */
export function prepend(
  source: SourceText,
  parent: JsonNode,
  entries: readonly string[],
): TextEdit {
  const { text } = source;
  const lines = linesOf(source);
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))?.[0] ?? '';
  const [first] = parent.items ?? parent.members?.values() ?? [];
  const inside = parent.span.start + 1;
  const lineEnd = lineEndOf(text);
  const onLines = (indent: string): string =>
    entries.map((entry) => lineEnd + indent + entry).join(',');
  if (!first) {
    const outer = indentAt(parent.span.start);
    const isClosedAtOnce = !text.slice(inside, parent.span.end).includes('\n');
    return insertion(inside, onLines(`${outer}  `) + (isClosedAtOnce ? lineEnd + outer : ''));
  }
  return lines.lineAt(first.span.start) === lines.lineAt(inside)
    ? insertion(inside, `${entries.join(', ')}, `)
    : insertion(inside, `${onLines(indentAt(first.span.start))},`);
}

/** Gives an object's keys these values. `update` may merge into a present one instead. */
export function setKeys(
  source: SourceText,
  object: JsonNode,
  values: Readonly<Record<string, unknown>>,
  update: (key: string, present: JsonNode) => TextEdit[] | undefined = () => undefined,
): TextEdit[] {
  const added: string[] = [];
  const edits = Object.entries(values).flatMap(([key, value]) => {
    const present = nodeAt(object, key);
    if (present) return update(key, present) ?? [{ span: present.span, text: inline(value) }];
    added.push(`${JSON.stringify(key)}: ${inline(value)}`);
    return [];
  });
  if (added.length > 0) edits.push(prepend(source, object, added));
  return edits.sort((a, b) => a.span.start - b.span.start);
}
