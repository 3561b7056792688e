import { redact } from './secrets';
import type { Document } from 'yaml';
import { grayMatter, yamlLibrary } from '../libraries';
import { formatNumber } from '../text/wording';
import { shifted, type Span } from '../text/spans';

const MAX_BYTES = 64 * 1024;
/** gray-matter takes quadratic time over blank lines. */
const MAX_GRAY_MATTER_LENGTH = 8 * 1024;
const ANCHOR = /\B&\S/;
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

export type ParsedYaml = { readonly fields: Fields } | YamlError;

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

const spanFrom = (offset: number, start = 0, end = start): Span => shifted({ start, end }, offset);

/** A parser's message may end with the text at fault, which can be a password and is marked anyway. */
export const withoutQuotes = (message: string): string =>
  redact(message.replace(/(?:: | ["'](?=[^"']{4})| !).*/s, ''));

export function sizeError(yaml: string, offset: number): YamlError | undefined {
  if (Buffer.byteLength(yaml) <= MAX_BYTES) return undefined;
  return {
    error: `it is over the limit of ${formatNumber(MAX_BYTES)} bytes`,
    span: spanFrom(offset),
  };
}

/** The top-level keys of a document that starts at `offset`. One that is no map has none. */
export function fieldsOf(document: Document.Parsed, offset: number): ParsedYaml {
  const fields = new Map<string, Field>();
  const { isMap, isNode, isScalar } = yamlLibrary();
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    if (!isScalar(key) || !isNode(value)) continue;
    const span = spanFrom(offset, value.range[0], value.range[1]);
    try {
      fields.set(String(key.value), { value: value.toJS(document), span });
    } catch (cause) {
      return { error: withoutQuotes((cause as Error).message), span };
    }
  }
  return { fields };
}

/** Reads YAML 1.2 that starts at `offset` in its file, up to any line that begins with `---`. */
export function parseYaml(
  yaml: string,
  offset: number,
  mayRepeat?: (key: string) => boolean,
): ParsedYaml {
  const tooLarge = sizeError(yaml, offset);
  if (tooLarge) return tooLarge;
  // From the opening fence's line end, which is where a fault of the whole block is shown.
  const [block = ''] = `\n${yaml}`.split('\n---', 1);
  const start = offset - 1;
  const { isMap, isScalar, parseDocument } = yamlLibrary();
  const document = parseDocument(block, {
    prettyErrors: false,
    logLevel: 'silent',
    uniqueKeys: (a, b) =>
      isScalar(a) && isScalar(b) && a.value === b.value && !mayRepeat?.(String(a.value)),
  });
  const [error] = document.errors;
  if (error)
    return {
      error: withoutQuotes(error.message),
      span: spanFrom(start, error.pos[0], error.pos[1]),
    };
  return document.contents === null || isMap(document.contents)
    ? fieldsOf(document, start)
    : { error: 'it is not a list of keys and values', span: spanFrom(start) };
}

function refuseCode(): never {
  throw new Error('only YAML front matter is supported');
}

/**
 * Reads front matter in js-yaml's dialect, which keeps YAML 1.1's dates, octal and base 60. It knows
 * no positions, so the span of each field is the whole block.
 */
export function parseJsYaml(yaml: string, offset: number): ParsedYaml {
  // js-yaml sets no bound on what aliases expand to, and the other reader does.
  if (yaml.length > MAX_GRAY_MATTER_LENGTH || ANCHOR.test(yaml)) return parseYaml(yaml, offset);
  const span = spanFrom(offset, 0, yaml.length);
  let data: unknown;
  try {
    // We write the opening fence, so the file names no engine. Without options it caches for ever.
    data = grayMatter()(`---\n${yaml}`, { engines: { javascript: refuseCode } }).data ?? {};
  } catch (cause) {
    // The other reader can point at the fault, and js-yaml's full message quotes the file.
    const located = parseYaml(yaml, offset);
    const { reason = 'it is nested too deeply' } = cause as { reason?: string };
    return 'error' in located ? located : { error: withoutQuotes(reason), span };
  }
  if (Object.getPrototypeOf(data) !== Object.prototype) return parseYaml(yaml, offset);
  const entries = Object.entries(data as Record<string, unknown>);
  return { fields: new Map(entries.map(([key, value]) => [key, { value, span }])) };
}
