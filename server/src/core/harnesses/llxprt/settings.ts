import { readObject } from '../../files/read-json';
import type { Finding } from '../../finding';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { nodeAt, stringOf, type JsonNode } from '../../text/json';
import type { Environment } from '../../files/environment';
import { settingsOf, type Kind, type Named } from '../gemini-cli/setting-values';

export const DEFAULT_MEMORY_NAME = 'LLXPRT.md';
const DEFAULT_MAX_FOLDERS = 200;

export interface Settings {
  /** The files that were read, the one that wins first. */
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
  const layers = [...new Set(folders)].flatMap(
    (folder) => readObject(host, host.path.join(folder, 'settings.json'), findings) ?? [],
  );

  const all = (kind: Kind, keys: readonly string[], among = layers): JsonNode[] =>
    settingsOf(among, kind, keys, findings);
  const first = (kind: Kind, ...keys: string[]): JsonNode | undefined => all(kind, keys)[0];
  const named = (node: JsonNode | undefined): Named[] =>
    (node?.items ?? (node ? [node] : [])).flatMap((origin) => {
      const name = stringOf(origin);
      return name ? [{ name: withVariables(name, env), origin }] : [];
    });

  const names = named(
    first('a string or a list of strings', 'ui.contextFileName', 'contextFileName'),
  );
  // Unlike `ui`, this object is replaced whole.
  const experimental = layers.filter((layer) => nodeAt(layer, 'experimental')).slice(0, 1);
  const [jitContext] = all('true or false', ['experimental.jitContext'], experimental);
  const format = first('"tree" or "flat"', 'ui.memoryImportFormat', 'memoryImportFormat');
  const maxFolders = first('a number', 'ui.memoryDiscoveryMaxDirs');
  const isEager = jitContext?.value === false;
  return {
    paths: layers.map(({ path }) => path),
    memoryNames: names.length > 0 ? names : [{ name: DEFAULT_MEMORY_NAME }],
    isEager,
    isFlat: isEager && format?.value === 'flat',
    maxFolders: { value: Number(maxFolders?.value ?? DEFAULT_MAX_FOLDERS), origin: maxFolders },
    maxDepth: Number(first('a number', 'ui.memoryDiscoveryMaxDepth')?.value ?? Infinity),
    respectsGitIgnore: first('true or false', 'fileFiltering.respectGitIgnore')?.value !== false,
    includeDirectories: all('a string or a list of strings', ['includeDirectories'])
      .toReversed()
      .flatMap(named),
    defaultProfile: named(first('a string', 'defaultProfile'))[0],
    allowsAsyncSubagents: first('true or false', 'subagents.asyncEnabled')?.value !== false,
    asksForTrust: layers.some((layer) => nodeAt(layer, 'folderTrust')?.value === true),
  };
}
