import { encodingFault } from '../../base/files/encoding';
import { whyUnreadable, type ReadFailure } from '../../base/files/read-text';
import { MAX_FILE_BYTES, type Host, type OpenFile } from '../../base/files/host';
import { parseJson, plainValue } from '../../base/syntax/json';
import { BOM, isBlank } from '../../base/text/lines';
import { memoize } from '../../base/memoize';
import { lastRecord, MAX_SEARCHED_BYTES, parseRecord } from './json-lines';
import type { Captured, Selector } from '../../model/capture';

const JSON_LINES_NAME = /\.(jsonl|ndjson)$/i;
const JSON_START = /^\s*(\/\/.*\n\s*)*(\[\s*)?\{\s*("|\}|$)/;
const SAMPLE_BYTES = 64;
const MEBIBYTE = 1024 * 1024;

type Result = Captured | ReadFailure | undefined;

const resultsFor = memoize<OpenFile, Map<string, Result>>(() => new Map());

/** Reads once for each change of the file. A record with no time of its own gets the file's. */
export function readOnce(
  host: Host,
  path: string,
  key: string,
  read: (file: OpenFile) => Result,
): Result {
  const entry = host.files.stat(path);
  if (!entry) return undefined;
  const file = whyUnreadable(host, path, entry) ?? host.files.open(path);
  if ('error' in file) return file;
  const results = resultsFor(file);
  if (!results.has(key)) {
    const result = read(file);
    const isUndated = result && 'blocks' in result && result.time === undefined;
    results.set(key, isUndated ? { ...result, time: entry.modified } : result);
  }
  return results.get(key);
}

/** The last prompt that the selector picks from a file of JSON lines, if it is there. */
export const searchTrace = (host: Host, path: string, selector: Selector): Result =>
  readOnce(host, path, `search ${selector.key}`, (file) => lastRecord(file, selector));

function firstPicked(
  selectors: readonly Selector[],
  pick: (selector: Selector) => Captured | undefined,
): Captured | undefined {
  return selectors.reduce<Captured | undefined>((found, each) => found ?? pick(each), undefined);
}

function fromLines(file: OpenFile, selectors: readonly Selector[]): Captured | ReadFailure {
  const fault = encodingFault({ text: file.slice(0, SAMPLE_BYTES).toString(), isUtf8: true });
  const part =
    file.bytes > MAX_SEARCHED_BYTES ? `its last ${MAX_SEARCHED_BYTES / MEBIBYTE} MiB` : 'it';
  if (file.bytes === 0) return { error: 'it is empty' };
  const error = `no whole line of JSON in ${part} holds a system prompt and is under ${MAX_FILE_BYTES / MEBIBYTE} MiB`;
  return (
    firstPicked(selectors, (selector) => lastRecord(file, selector)) ?? { error: fault ?? error }
  );
}

/** Undoes what saving it in an editor does: other line ends throughout, and a last one. */
function fromText(text: string): Captured {
  const unified = /(^|[^\r])\n/.test(text) ? text : text.replace(/\r\n?/g, '\n');
  return { format: 'plain text', blocks: [unified.replace(/\r?\n$/, '')] };
}

/** A body that was tidied by hand may have comments or trailing commas. That parser is slow. */
function parseEdited(text: string): unknown {
  const node = text.length <= MEBIBYTE ? parseJson(text, '') : undefined;
  return node && !('error' in node) ? plainValue(node) : undefined;
}

function fromWhole(file: OpenFile, selectors: readonly Selector[]): Captured | ReadFailure {
  const bytes = file.slice(0, file.bytes);
  const saved = bytes.toString();
  const text = saved.startsWith(BOM) ? saved.slice(1) : saved;
  if (isBlank(text)) return { error: 'it is empty' };
  const isJson = JSON_START.test(text);
  const value = isJson ? (parseRecord(text) ?? parseEdited(text)) : undefined;
  if (isJson && value === undefined) {
    const captured = fromLines(file, selectors);
    const error = 'it is not valid JSON, and none of its lines holds a system prompt';
    return 'error' in captured ? { error } : captured;
  }
  const fault = encodingFault({ text: saved, isUtf8: bytes.equals(Buffer.from(saved)) });
  if (fault) return { error: fault };
  if (!isJson) return fromText(text);
  const records = [value].flat().toReversed();
  const captured = firstPicked(selectors, (selector) =>
    records.map((record) => selector.read(record)).find(Boolean),
  );
  return captured ?? { error: 'it is JSON, but holds no system prompt' };
}

/** A file that the user named: JSON, JSON lines or plain text. */
export function readCapture(
  host: Host,
  path: string,
  selectors: readonly Selector[],
  readLog?: (file: OpenFile) => Captured | undefined,
): Captured | ReadFailure {
  const key = `read ${selectors.map((selector) => selector.key).join()}`;
  const read = (file: OpenFile): Result =>
    readLog?.(file) ??
    (file.bytes > MAX_FILE_BYTES || JSON_LINES_NAME.test(path)
      ? fromLines(file, selectors)
      : fromWhole(file, selectors));
  return readOnce(host, path, key, read) ?? { error: 'it does not exist' };
}
