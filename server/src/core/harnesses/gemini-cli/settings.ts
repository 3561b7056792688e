import { parse } from '@humanwhocodes/momoa';
import type { Environment } from '../../files/environment';
import { readObject } from '../../files/read-json';
import { readIfPossible } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import type { Host, SourceText } from '../../host';
import { nodeAt, stringOf, type JsonNode } from '../../text/json';
import { BOM } from '../../text/lines';
import { remember } from '../../text/remember';
import { FILE_START, type Span } from '../../text/spans';
import { MEMORY_NAME, NAME } from './identity';
import { DEFAULT_MARKERS } from './locations';
import { safeNames, settingsOf, type Kind, type Named } from './setting-values';

export interface Settings {
  /** The files that were read, the one that wins first. */
  readonly paths: readonly string[];
  /** The names of memory files, in the order in which a folder's are read. */
  readonly names: readonly string[];
  readonly markers: readonly string[];
  readonly isFlat: boolean;
  readonly hasFolderTree: boolean;
  readonly includeDirectories: readonly Named[];
  readonly model?: string;
}

/** What our lenient parser accepts and the harness's does not. */
const laxityOf = remember(({ text }: SourceText): { cause: string; span: Span } | undefined => {
  if (text.startsWith(BOM)) return { cause: 'a byte order mark', span: FILE_START };
  try {
    parse(text, { mode: 'jsonc' });
    return undefined;
  } catch (error) {
    const { offset: start = 0 } = error as { offset?: number };
    const cause = 'a trailing comma, or anything else but JSON and comments';
    return { cause, span: { start, end: Math.min(start + 1, text.length) } };
  }
});

function readLayer(host: Host, path: string, findings: Finding[]): JsonNode[] {
  const layer = readObject(host, path, findings);
  const source = layer && readIfPossible(host, path);
  if (!layer || !source) return [];
  const warn = (span: Span, message: string): void =>
    void findings.push({ ...invalidConfig({ path, span }, message), severity: 'warning' });
  const laxity = laxityOf(source);
  if (laxity) {
    warn(
      laxity.span,
      `${NAME} does not start while its settings have ${laxity.cause}. They are shown as if that were mended.`,
    );
  }
  const retired = nodeAt(layer, 'contextFileName');
  if (retired && !nodeAt(layer, 'context', 'fileName')) {
    warn(retired.span, `${NAME} no longer reads contextFileName. The key is now context.fileName.`);
  }
  return [layer];
}

const withVariables = (text: string, env: Environment): string =>
  text.replace(
    /\$(?:(\w+)|\{(\w+)(?::-([^${}]*))?\})/g,
    (written, bare?: string, braced?: string, fallback?: string) =>
      env(bare ?? braced ?? '')?.value ?? fallback ?? written,
  );

/** Of `paths`, the one that wins comes first. */
export function readSettings(
  host: Host,
  paths: readonly string[],
  env: Environment,
  findings: Finding[],
): Settings {
  const layers = [...new Set(paths)].flatMap((path) => readLayer(host, path, findings));
  const all = (kind: Kind, key: string): JsonNode[] => settingsOf(layers, kind, [key], findings);
  const named = (node: JsonNode | undefined): Named[] =>
    (node?.items ?? (node ? [node] : [])).flatMap((origin) => {
      const name = withVariables(stringOf(origin) ?? '', env);
      return name ? [{ name, origin }] : [];
    });

  const [names] = all('a string or a list of strings', 'context.fileName');
  const [markers] = all('a list of strings', 'context.memoryBoundaryMarkers');
  return {
    paths: layers.map(({ path }) => path),
    names: [...new Set([...safeNames(host, named(names), findings), MEMORY_NAME])],
    markers: markers ? named(markers).map(({ name }) => name) : DEFAULT_MARKERS,
    isFlat: all('"tree" or "flat"', 'context.importFormat')[0]?.value === 'flat',
    hasFolderTree: all('true or false', 'context.includeDirectoryTree')[0]?.value !== false,
    includeDirectories: all('a list of strings', 'context.includeDirectories')
      .toReversed()
      .flatMap(named),
    model: stringOf(all('a string', 'model.name')[0]),
  };
}
