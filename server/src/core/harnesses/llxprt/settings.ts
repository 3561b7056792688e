import type * as v from 'valibot';
import type { Host } from '../../base/files/host';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import type { Location } from '../../base/text/spans';
import { readObject } from '../../config/config-file';
import type { Finding } from '../../model/finding';
import type { Environment } from '../../toolkit/environment';
import { filesOfLayers, SETTING, settingsIn } from '../../toolkit/settings';
import { IMPORT_FORMAT, type Named } from '../gemini-cli/forks';

export const DEFAULT_MEMORY_NAME = 'LLXPRT.md';
const DEFAULT_MAX_FOLDERS = 200;

export interface Settings {
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
  readonly memoryNames: readonly Named[];
  /** True when `experimental.jitContext` is off. */
  readonly isEager: boolean;
  readonly isFlat: boolean;
  readonly maxFolders: { readonly value: number; readonly origin?: Location };
  readonly maxDepth: number;
  readonly respectsGitIgnore: boolean;
  readonly includeDirectories: readonly Named[];
  readonly defaultProfile?: Named;
  readonly allowsAsyncSubagents: boolean;
  readonly asksForTrust: boolean;
}

const withVariables = (text: string, env: Environment): string =>
  text.replace(
    /\$(?:(\w+)|\{(\w+)\})/g,
    (written, bare?: string, braced?: string) => env(bare ?? braced ?? '')?.value ?? written,
  );

/** `folders` may each hold a settings.json; the one that wins comes first. */
export function readSettings(
  host: Host,
  folders: readonly string[],
  env: Environment,
  findings: Finding[],
): Settings {
  const layers = [...new Set(folders)]
    .flatMap((folder) => readObject(host, host.path.join(folder, 'settings.json'), findings) ?? [])
    .map((root) => ({ root }))
    .reverse();

  const all = <Value>(schema: v.GenericSchema<unknown, Value>, keys: string[], among = layers) =>
    settingsIn(among, keys, schema, findings);
  const first = <Value>(schema: v.GenericSchema<unknown, Value>, ...keys: string[]) =>
    all(schema, keys)[0];
  const named = ({ node }: { node?: JsonNode } = {}): Named[] =>
    (node?.items ?? (node ? [node] : [])).flatMap((origin) => {
      const name = stringOf(origin);
      return name ? [{ name: withVariables(name, env), origin }] : [];
    });

  const names = named(first(SETTING.stringOrStrings, 'ui.contextFileName', 'contextFileName'));
  // Unlike `ui`, this object is replaced whole.
  const experimental = layers.filter(({ root }) => nodeAt(root, 'experimental')).slice(-1);
  const [jitContext] = all(SETTING.boolean, ['experimental.jitContext'], experimental);
  const format = first(IMPORT_FORMAT, 'ui.memoryImportFormat', 'memoryImportFormat');
  const maxFolders = first(SETTING.number, 'ui.memoryDiscoveryMaxDirs');
  const isEager = jitContext?.value === false;
  return {
    paths: filesOfLayers(layers),
    memoryNames: names.length > 0 ? names : [{ name: DEFAULT_MEMORY_NAME }],
    isEager,
    isFlat: isEager && format?.value === 'flat',
    maxFolders: maxFolders ?? { value: DEFAULT_MAX_FOLDERS },
    maxDepth: first(SETTING.number, 'ui.memoryDiscoveryMaxDepth')?.value ?? Infinity,
    respectsGitIgnore: first(SETTING.boolean, 'fileFiltering.respectGitIgnore')?.value !== false,
    includeDirectories: all(SETTING.stringOrStrings, ['includeDirectories'])
      .toReversed()
      .flatMap((setting) => named(setting)),
    defaultProfile: named(first(SETTING.string, 'defaultProfile'))[0],
    allowsAsyncSubagents: first(SETTING.boolean, 'subagents.asyncEnabled')?.value !== false,
    asksForTrust: layers.some(({ root }) => nodeAt(root, 'folderTrust')?.value === true),
  };
}
