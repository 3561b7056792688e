// The layers of config.toml, and the keys in them that shape the prompt.
import * as v from 'valibot';
import type { Host } from '../../base/files/host';
import { resolveUserPath } from '../../base/files/paths';
import { nodeAt, type JsonNode } from '../../base/syntax/json';
import { parseToml } from '../../base/syntax/toml';
import type { Location } from '../../base/text/spans';
import { invalidConfig, type Finding } from '../../model/finding';
import { readToml } from '../../config/config-file';
import type { DiscoveryContext } from '../../toolkit/context';
import { misplacedKeys, type KnownKeys } from '../../toolkit/misplaced-keys';
import {
  fileLayer,
  placedAt,
  schemaErrorsIn,
  SETTING,
  settingIn,
  type LayeredSetting,
  type SettingsLayer,
} from '../../toolkit/settings';
import { CONFIG_NAME, OWN_NAMES, systemFolderOf } from './locations';

const BYTES = 'a whole number of bytes';
export const BYTE_COUNT = v.pipe(v.number(BYTES), v.integer(BYTES), v.minValue(0, BYTES));

const SWITCHES = 'a list of tables, each with enabled and a path or a name';
const SWITCH_TARGET = v.optional(v.string(SWITCHES));

/** Nothing else in a config is looked at. */
const SCHEMAS = {
  project_doc_max_bytes: BYTE_COUNT,
  project_doc_fallback_filenames: SETTING.strings,
  project_root_markers: SETTING.strings,
  developer_instructions: SETTING.string,
  model_instructions_file: SETTING.string,
  instructions: SETTING.string,
  model: SETTING.string,
  model_context_window: v.pipe(v.number('a number of tokens'), v.integer('a number of tokens')),
  'skills.include_instructions': SETTING.boolean,
  'skills.bundled.enabled': SETTING.boolean,
  'skills.config': v.array(
    v.object({ enabled: v.boolean(SWITCHES), path: SWITCH_TARGET, name: SWITCH_TARGET }, SWITCHES),
    SWITCHES,
  ),
};
type Key = keyof typeof SCHEMAS;
type ValueOf<Name extends Key> = v.InferOutput<(typeof SCHEMAS)[Name]>;

const KEYS = Object.keys(SCHEMAS) as Key[];
/** No table has a key of its own by one of these names. */
const TOP_LEVEL_ONLY = KEYS.filter((key) => /^project_|_instructions(?:_file)?$/.test(key));
const KNOWN_KEYS: KnownKeys = {
  keys: [...KEYS, 'projects.*.trust_level'],
  unique: ['trust_level'],
  freeForm: ['mcp_servers', 'model_providers', 'shell_environment_policy', 'plugins'],
  outcome: 'Codex ignores it.',
  severity: 'warning',
};

const TRUST_LEVELS: readonly unknown[] = ['trusted', 'untrusted'];
const FATAL = 'Codex does not start until this is put right.';

export const configKey = <Name extends Key>(
  layers: readonly SettingsLayer[],
  key: Name,
): LayeredSetting<ValueOf<Name>> | undefined => settingIn<ValueOf<Name>>(layers, key, SCHEMAS[key]);

/** A path in a config starts from that file's folder, or in an argument from the working folder. */
export const pathIn = (
  { host, cwd }: DiscoveryContext,
  { root, isInline }: SettingsLayer,
  path: string,
): string => resolveUserPath(host, isInline ? cwd : host.path.dirname(root.path), path);

/** A fallback that is a path, and not a bare name, is passed over. */
export function namesIn(layers: readonly SettingsLayer[]): string[] {
  const fallbacks = (configKey(layers, 'project_doc_fallback_filenames')?.value ?? [])
    .map((name) => name.trim())
    .filter((name) => !/^\.{0,2}$|[\\/\0]/.test(name));
  return [...new Set([...OWN_NAMES, ...fallbacks])];
}

/** The files that apply in every project. */
export function machineLayers(
  host: Host,
  codexHome: string,
  profile?: string,
): (SettingsLayer | Finding)[] {
  const system = systemFolderOf(host);
  const names = profile ? [CONFIG_NAME, `${profile}.${CONFIG_NAME}`] : [CONFIG_NAME];
  return [
    ...(system ? fileLayer(host, 'managed', host.path.join(system, CONFIG_NAME), readToml) : []),
    ...names.flatMap((name) => fileLayer(host, 'user', host.path.join(codexHome, name), readToml)),
  ];
}

/** For `key=value`. A value that is not TOML is text. Every dot splits the key, even within quotes. */
export function argumentLayer(override: string, origin: Location): SettingsLayer {
  const [key = '', text = ''] = override.split(/=(.*)/s).map((part) => part.trim());
  const parsed = parseToml(`value = ${text}`, origin.path);
  const value = 'error' in parsed ? undefined : nodeAt(parsed, 'value');
  const root = key
    .split('.')
    .reduceRight<JsonNode>(
      (inner, name) => ({ ...origin, members: new Map([[name, inner]]) }),
      placedAt(origin, value ?? { ...origin, value: text.replace(/^["']+|["']+$/g, '') }),
    );
  return { root, scope: 'arguments', isInline: true };
}

/** Information, as only the user can give trust. Silent when the file sets nothing that would change more than the model. */
export function ignoredForTrust(
  { root }: SettingsLayer,
  userConfig: string,
  project: string,
): Finding[] {
  for (const key of KEYS) {
    const node = /^model(_context_window)?$/.test(key)
      ? undefined
      : nodeAt(root, ...key.split('.'));
    if (!node) continue;
    const message = `${key} is not applied: Codex reads a project's ${CONFIG_NAME} only once the project is trusted. Trust it in Codex, or set trust_level = "trusted" under [projects.${JSON.stringify(project)}] in ${userConfig}.`;
    return [
      { code: 'not-loaded', severity: 'information', path: node.path, span: node.span, message },
    ];
  }
  return [];
}

/** A line added at the end of a file falls into its last table, where Codex ignores it. */
function keysBelowTables(table: JsonNode, isTop = false): Finding[] {
  return Array.from(table.members ?? []).flatMap(([name, node]) => {
    if (isTop && (name === 'profiles' || name === 'agents')) return [];
    if (isTop || !TOP_LEVEL_ONLY.includes(name as Key)) return keysBelowTables(node);
    const message = `${name} does nothing here, as it belongs to the table above it. Move it above the first [table].`;
    return [invalidConfig(node, message)];
  });
}

/** These are wrong whether or not the project is trusted. */
export const idleKeys = ({ root }: SettingsLayer): Finding[] => [
  ...keysBelowTables(root, true),
  ...misplacedKeys(root, KNOWN_KEYS),
];

export function faultsOf(layer: SettingsLayer): Finding[] {
  const levels = Array.from(nodeAt(layer.root, 'projects')?.members?.values() ?? [])
    .flatMap((project) => nodeAt(project, 'trust_level') ?? [])
    .filter(({ value }) => !TRUST_LEVELS.includes(value))
    .map((node) => invalidConfig(node, `trust_level must be "trusted" or "untrusted". ${FATAL}`));
  return [...schemaErrorsIn(layer, SCHEMAS, FATAL), ...levels, ...idleKeys(layer)];
}
