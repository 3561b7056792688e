import type { SourceText } from '../../base/text/source';
import type { LimitSetting } from '../../model/assembly';
import { nodeAt, parseJson, type JsonNode } from '../../base/syntax/json';
import { lineEndOf, linesOf } from '../../base/text/lines';
import { contains, type Span } from '../../base/text/spans';
import { insertion, type TextEdit } from '../../model/fix';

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
  if (lines.lineAt(first.span.start) === lines.lineAt(inside)) {
    return insertion(inside + Number(text[inside] === ' '), `${entries.join(', ')}, `);
  }
  // A comment beside the bracket is about the whole, so it stays there.
  const { end } = lines.content(lines.lineAt(inside));
  const start = /^\s*\/\//.test(text.slice(inside, end)) ? end : inside;
  return insertion(start, `${onLines(indentAt(first.span.start))},`);
}

/** Adds a last item to a list, for one whose items are known by their places. */
export function append(source: SourceText, list: JsonNode, entry: string): TextEdit {
  const last = list.items?.at(-1);
  if (!last) return prepend(source, list, [entry]);
  const gap = /\r?\n[ \t]*$/.exec(source.text.slice(list.span.start, last.span.start))?.[0] ?? ' ';
  return insertion(last.span.end, `,${gap}${entry}`);
}

const COMMENTS = String.raw`(?:\s|//.*|/\*[^]*?\*/)*`;

/** Takes out one item or member, with its comma. Comments stay. */
export function removeEntry({ text }: SourceText, parent: JsonNode, entry: JsonNode): TextEdit[] {
  const all = [...(parent.items ?? parent.members?.values() ?? [])];
  const commaAfter = (node: JsonNode | undefined): number | undefined => {
    const match =
      node && new RegExp(`^${COMMENTS},`).exec(text.slice(node.span.end, parent.span.end));
    return match ? node.span.end + match[0].length - 1 : undefined;
  };
  const comma = commaAfter(entry) ?? commaAfter(all[all.indexOf(entry) - 1]);
  const before = text.slice(0, entry.keyStart ?? entry.span.start);
  // The line end after a comment must stay, or the comment would swallow what follows.
  const start = /\/\/.*\s*$/.test(before.slice(before.trimEnd().lastIndexOf('\n') + 1))
    ? before.length
    : before.trimEnd().length;
  // An entry that touches its bracket leaves that place to the next.
  const isTight = start === parent.span.start + 1 && start === before.length;
  const gap = isTight && comma !== undefined && text[comma + 1] === ' ' ? 1 : 0;
  const spans = [
    { start, end: entry.span.end },
    ...(comma === undefined ? [] : [{ start: comma, end: comma + 1 + gap }]),
  ];
  return spans.sort((a, b) => a.start - b.start).map((span) => ({ span, text: '' }));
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

function nodeSpanning(node: JsonNode, span: Span): JsonNode {
  const inner = [...(node.items ?? node.members?.values() ?? [])];
  const holder = inner.find((each) => contains(each.span, span));
  return holder ? nodeSpanning(holder, span) : node;
}

/** Sets a value, making the objects on the way. The file is parsed alone, without what it includes. */
export function setValueAt(
  source: SourceText,
  { path, span, keys, beside }: LimitSetting,
  value: number,
): TextEdit[] | undefined {
  if (keys.length === 0) return [{ span, text: inline(value) }];
  const root = parseJson(source.text, path);
  if ('error' in root) return undefined;
  const nested = keys.reduceRight<unknown>(
    (inner, key, index) => ({ ...(index > 0 && inner === value && beside), [key]: inner }),
    value,
  );
  return setKeys(source, nodeSpanning(root, span), nested as Record<string, unknown>);
}
