import type * as v from 'valibot';
import { parse } from '@humanwhocodes/momoa';
import type { Host } from '../../base/files/host';
import { readIfPossible } from '../../base/files/read-text';
import { memoize } from '../../base/memoize';
import { nodeAt, stringOf } from '../../base/syntax/json';
import { BOM } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { FILE_START, type Span } from '../../base/text/spans';
import { invalidConfig, type Finding } from '../../model/finding';
import { readObject } from '../../config/config-file';
import type { Environment } from '../../toolkit/environment';
import { misplacedKeys, type KnownKeys } from '../../toolkit/misplaced-keys';
import {
  filesOfLayers,
  SETTING,
  settingsIn,
  type LayeredSetting,
  type SettingsLayer,
} from '../../toolkit/settings';
import { IMPORT_FORMAT, safeNames, type Named } from './forks';
import { DEFAULT_MARKERS, MEMORY_NAME, NAME } from './locations';

export interface Settings {
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
  readonly layers: readonly SettingsLayer[];
  /** The names of memory files, in the order in which a folder's are read. */
  readonly names: readonly string[];
  readonly markers: readonly string[];
  readonly isFlat: boolean;
  readonly hasFolderTree: boolean;
  readonly includeDirectories: readonly Named[];
  readonly model?: string;
  readonly hasSkills: boolean;
  /** Those of every layer. */
  readonly disabledSkills: readonly string[];
  readonly checksTrust: boolean;
}

const CONTEXT_KEYS = [
  'fileName',
  'importFormat',
  'includeDirectories',
  'includeDirectoryTree',
  'memoryBoundaryMarkers',
];

const KNOWN_KEYS: KnownKeys = {
  keys: [
    ...CONTEXT_KEYS.map((name) => `context.${name}`),
    'model.name',
    'skills.enabled',
    'skills.disabled',
  ],
  unique: CONTEXT_KEYS,
  freeForm: ['mcpServers', 'hooks', 'modelConfigs', 'agents', 'admin'],
  outcome: `${NAME} ignores it.`,
  severity: 'warning',
};

/** What our lenient parser accepts and the harness's does not. */
const laxityOf = memoize(({ text }: SourceText): { cause: string; span: Span } | undefined => {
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

function readLayer(host: Host, path: string, findings: Finding[]): SettingsLayer[] {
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
  findings.push(...misplacedKeys(layer, KNOWN_KEYS));
  const retired = nodeAt(layer, 'contextFileName') ?? nodeAt(layer, 'context', 'contextFileName');
  if (retired && !nodeAt(layer, 'context', 'fileName')) {
    warn(retired.span, `${NAME} no longer reads contextFileName. The key is now context.fileName.`);
  }
  return [{ root: layer }];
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
  const layers = [...new Set(paths)].flatMap((path) => readLayer(host, path, findings)).reverse();
  const all = <Value>(key: string, schema: v.GenericSchema<Value>): LayeredSetting<Value>[] =>
    settingsIn(layers, key, schema, findings);
  const named = ({ node }: LayeredSetting<unknown>): Named[] =>
    (node.items ?? [node]).flatMap((origin) => {
      const name = withVariables(stringOf(origin) ?? '', env);
      return name ? [{ name, origin }] : [];
    });

  const [names] = all('context.fileName', SETTING.stringOrStrings);
  const [markers] = all('context.memoryBoundaryMarkers', SETTING.strings);
  return {
    layers,
    paths: filesOfLayers(layers),
    names: [...new Set([...safeNames(host, names ? named(names) : [], findings), MEMORY_NAME])],
    markers: markers ? named(markers).map(({ name }) => name) : DEFAULT_MARKERS,
    isFlat: all('context.importFormat', IMPORT_FORMAT)[0]?.value === 'flat',
    hasFolderTree: all('context.includeDirectoryTree', SETTING.boolean)[0]?.value !== false,
    includeDirectories: all('context.includeDirectories', SETTING.strings).reverse().flatMap(named),
    model: stringOf(all('model.name', SETTING.string)[0]?.node),
    hasSkills: all('skills.enabled', SETTING.boolean)[0]?.value !== false,
    disabledSkills: all('skills.disabled', SETTING.strings)
      .flatMap(named)
      .map(({ name }) => name),
    checksTrust: all('security.folderTrust.enabled', SETTING.boolean)[0]?.value !== false,
  };
}
