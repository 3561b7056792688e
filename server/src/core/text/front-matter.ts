import matter from 'gray-matter';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { formatNumber } from './wording';
import type { Span } from './spans';

const MAX_BYTES = 64 * 1024;
const OPENING = /^\uFEFF?---[ \t]*\r?\n/;
const CLOSING = /^---[ \t]*$/gm;

export interface Field {
  readonly value: unknown;
  /** Where the value is written. */
  readonly span: Span;
}

export type Fields = ReadonlyMap<string, Field>;

export interface YamlError {
  readonly error: string;
  readonly span: Span;
}

export interface Fences {
  /** From the opening fence to the end of the closing one. */
  readonly whole: Span;
  readonly yaml: Span;
}

export const opensFrontMatter = (text: string): boolean => OPENING.test(text);

/** Only bare `---` lines count, so a fence that names a language, such as `---js`, is just text. */
export function findFences(text: string): Fences | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  if (!closing) return undefined;
  return { whole: { start: 0, end: CLOSING.lastIndex }, yaml: { start, end: closing.index } };
}

/** YAML 1.2, which harnesses use and gray-matter's own engine does not, with key positions. */
function readFields(yaml: string, offset: number): { fields: Fields } | YamlError {
  const at = (start = 0, end = start): Span => ({ start: offset + start, end: offset + end });
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  if (error) return { error: error.message, span: at(error.pos[0], error.pos[1]) };

  const fields = new Map<string, Field>();
  if (document.contents === null) return { fields };
  if (!isMap(document.contents))
    return { error: 'it is not a list of keys and values', span: at() };
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key) || !isNode(value)) continue;
    const span = at(value.range[0], value.range[1]);
    try {
      fields.set(String(key.value), { value: value.toJS(document), span });
    } catch (cause) {
      return { error: (cause as Error).message, span };
    }
  }
  return { fields };
}

/** Parses the text between the fences, which starts at `offset` in its file. */
export function parseYaml(yaml: string, offset: number): { fields: Fields } | YamlError {
  if (Buffer.byteLength(yaml) > MAX_BYTES) {
    const error = `it is over the limit of ${formatNumber(MAX_BYTES)} bytes`;
    return { error, span: { start: offset, end: offset } };
  }
  // We write the opening fence, so the file cannot choose an engine. The block starts at its "\n".
  const engines = { yaml: (block: string) => ({ read: readFields(block, offset - 1) }) };
  const { data } = matter(`---\n${yaml}`, { engines }) as {
    data: Partial<ReturnType<typeof engines.yaml>>;
  };
  return data.read ?? { fields: new Map() };
}
