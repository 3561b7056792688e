import { getStaticTOMLValue, ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import type { JsonError, JsonNode } from './json';
import { FILE_START } from '../text/spans';

type Key = string | number;

interface Node extends JsonNode {
  members?: Map<string, Node>;
  items?: Node[];
}

const placeOf = (path: string, { range: [start, end] }: AST.TOMLNode): Node => ({
  path,
  span: { start, end },
});

/** Makes what is missing on the way. A number is the index of one of a list of tables. */
function descend(from: Node, keys: readonly Key[], place: Node): Node {
  return keys.reduce((parent: Node, key) => {
    if (typeof key === 'number') return ((parent.items ??= [])[key] ??= { ...place });
    const child = parent.members?.get(key) ?? { ...place };
    (parent.members ??= new Map()).set(key, child);
    return child;
  }, from);
}

function fill(table: Node, body: readonly (AST.TOMLKeyValue | AST.TOMLTable)[]): Node {
  table.members ??= new Map();
  for (const entry of body) {
    const place = placeOf(table.path, entry.key);
    if (entry.type === 'TOMLTable') fill(descend(table, entry.resolvedKey, place), entry.body);
    else {
      const node = descend(table, getStaticTOMLValue(entry.key), place);
      Object.assign(node, toNode(entry.value, table.path));
    }
  }
  return table;
}

function toNode(node: AST.TOMLContentNode, path: string): Node {
  const place = placeOf(path, node);
  if (node.type === 'TOMLInlineTable') return fill(place, node.body);
  if (node.type === 'TOMLArray') {
    return { ...place, items: node.elements.map((item) => toNode(item, path)) };
  }
  return { ...place, value: node.value instanceof Date ? null : node.value };
}

/** Parses TOML into the same tree as JSON. A date, which JSON lacks, becomes null. */
export function parseToml(text: string, path: string): JsonNode | JsonError {
  try {
    const [top] = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' }).body;
    return fill({ path, span: FILE_START }, top.body);
  } catch (error) {
    if (error instanceof RangeError) return { error: 'it is nested too deeply', span: FILE_START };
    if (!(error instanceof ParseError)) throw error;
    const start = Math.min(error.index, text.length);
    const span = { start, end: Math.min(start + 1, text.length) };
    return { error: error.message.replace(/^./, (first) => first.toLowerCase()), span };
  }
}
