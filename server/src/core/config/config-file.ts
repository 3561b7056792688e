import { invalidConfig, type Finding } from '../model/finding';
import type { Host } from '../base/files/host';
import type { SourceText } from '../base/text/source';
import { holdsNoValue, parseJson, type JsonNode } from '../base/syntax/json';
import { linesOf } from '../base/text/lines';
import { memoize } from '../base/memoize';
import { FILE_START } from '../base/text/spans';
import { parseToml } from '../base/syntax/toml';
import { encodingFault } from '../base/files/encoding';
import { readText } from '../base/files/read-text';

type Reader = (host: Host, path: string, maxBytes?: number) => JsonNode | Finding | undefined;

function readerOf(parse: typeof parseJson): Reader {
  const parsedByPath = memoize<SourceText, Map<string, ReturnType<typeof parse>>>(() => new Map());
  return (host, path, maxBytes) => {
    const source = readText(host, path, maxBytes);
    if (!source) return undefined;
    const failure = (cause: string, span = FILE_START): Finding =>
      invalidConfig({ path, span }, `${host.path.basename(path)} cannot be read: ${cause}.`);
    if ('error' in source) return failure(source.error);

    const known = parsedByPath(source);
    const parsed = known.get(path) ?? parse(source.text, path);
    known.set(path, parsed);
    if (!('error' in parsed)) return parsed;
    if (holdsNoValue(source.text)) return failure('it is empty; write {} for no settings');
    const line = linesOf(source).lineAt(parsed.span.start) + 1;
    return failure(encodingFault(source) ?? `on line ${line}, ${parsed.error}`, parsed.span);
  };
}

/** Reads a JSON5 config: its value, or the finding that says why not. `undefined` when absent. */
export const readJson = readerOf(parseJson);

/** Likewise for TOML. */
export const readToml = readerOf(parseToml);

/** A file's top object. `undefined` when it is absent or, with a finding, unusable. */
export function readObject(host: Host, path: string, findings: Finding[]): JsonNode | undefined {
  const root = readJson(host, path);
  if (!root || ('members' in root && root.members)) return root;
  const name = host.path.basename(path);
  findings.push('code' in root ? root : invalidConfig(root, `${name} must hold an object.`));
  return undefined;
}
