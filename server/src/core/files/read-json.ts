import { invalidConfig, type Finding } from '../finding';
import type { Host, SourceText } from '../host';
import { parseJson, type JsonNode } from '../text/json';
import { isBlank, linesOf } from '../text/lines';
import { remember } from '../text/remember';
import { FILE_START } from '../text/spans';
import { encodingFault } from './encoding';
import { readText } from './read-text';

const parsedByPath = remember<SourceText, Map<string, ReturnType<typeof parseJson>>>(
  () => new Map(),
);

/** Reads a JSON5 config: its value, or the finding that says why not. `undefined` when absent. */
export function readJson(
  host: Host,
  path: string,
  maxBytes?: number,
): JsonNode | Finding | undefined {
  const source = readText(host, path, maxBytes);
  if (!source) return undefined;
  const failure = (cause: string, span = FILE_START): Finding =>
    invalidConfig({ path, span }, `${host.path.basename(path)} cannot be read: ${cause}.`);
  if ('error' in source) return failure(source.error);

  const known = parsedByPath(source);
  const parsed = known.get(path) ?? parseJson(source.text, path);
  known.set(path, parsed);
  if (!('error' in parsed)) return parsed;
  if (isBlank(source.text)) return failure('it is empty; write {} for no settings');
  const line = linesOf(source).lineAt(parsed.span.start) + 1;
  return failure(encodingFault(source) ?? `on line ${line}, ${parsed.error}`, parsed.span);
}
