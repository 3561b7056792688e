import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { isBlank } from '../text/lines';
import { type Location, FILE_START, type Span } from '../text/spans';

/** A JSON value that knows its place in its file. */
export interface JsonNode extends Location {
  readonly value?: string | number | boolean | null;
  readonly members?: ReadonlyMap<string, JsonNode>;
  readonly items?: readonly JsonNode[];
  /** For a member: where its key starts. */
  readonly keyStart?: number;
}

export interface JsonError {
  readonly error: string;
  readonly span: Span;
}

function toNode(node: ValueNode, path: string, keyStart?: number): JsonNode {
  const place = {
    path,
    keyStart,
    span: { start: node.loc.start.offset, end: node.loc.end.offset },
  };
  switch (node.type) {
    case 'Object': {
      const members = new Map<string, JsonNode>();
      for (const { name, value } of node.members) {
        members.set(
          name.type === 'String' ? name.value : name.name,
          toNode(value, path, name.loc.start.offset),
        );
      }
      return { ...place, members };
    }
    case 'Array':
      return { ...place, items: node.elements.map((item) => toNode(item.value, path)) };
    case 'Null':
      return { ...place, value: null };
    case 'NaN':
      return { ...place, value: NaN };
    case 'Infinity':
      return { ...place, value: node.sign === '-' ? -Infinity : Infinity };
    default:
      return { ...place, value: node.value };
  }
}

/** The parser's own message can quote the file, and a config holds keys. */
function describe(error: unknown, text: string): JsonError {
  if (error instanceof RangeError) return { error: 'it is nested too deeply', span: FILE_START };
  const { message, offset = 0 } = error as Error & { offset?: number };
  const start = Math.min(offset, text.length);
  const span = { start, end: Math.min(start + 1, text.length) };
  if (/end of input|EOF/.test(message) || span.start === span.end) {
    return { error: 'it ends early; a quote or bracket is not closed', span };
  }
  const found = text.charAt(start);
  const what = /[{}[\]:,;=“”‘’，：]/.test(found) ? `"${found}"` : 'text';
  return { error: `unexpected ${what}; check the commas, quotes and brackets`, span };
}

/** Parses JSON5, and so also JSON with comments or trailing commas. */
export function parseJson(text: string, path: string): JsonNode | JsonError {
  try {
    return toNode(parse(text.replace(/^\uFEFF/, ' '), { mode: 'json5' }).body, path);
  } catch (error) {
    return describe(error, text);
  }
}

/** True for white space and comments alone. */
export const holdsNoValue = (text: string): boolean =>
  isBlank(text.replace(/\/\/.*|\/\*[^]*?\*\//g, ''));

export function nodeAt(
  node: JsonNode | undefined,
  ...keys: readonly (string | number)[]
): JsonNode | undefined {
  return keys.reduce<JsonNode | undefined>(
    (parent, key) => (typeof key === 'number' ? parent?.items?.[key] : parent?.members?.get(key)),
    node,
  );
}

/** A trimmed string that is not empty. */
export const stringOf = (node: JsonNode | undefined): string | undefined =>
  (typeof node?.value === 'string' && node.value.trim()) || undefined;

export const stringsOf = (node: JsonNode | undefined): string[] =>
  node?.items?.flatMap((item) => stringOf(item) ?? []) ?? [];

export function plainValue({ members, items, value }: JsonNode): unknown {
  if (items) return items.map(plainValue);
  if (!members) return value;
  return Object.fromEntries(Array.from(members, ([key, member]) => [key, plainValue(member)]));
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The text of a new file that holds the value. */
export const jsonFileOf = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;
