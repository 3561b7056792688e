// Reads settings from layers that are laid over each other. Lists of layers have the weakest first.
import * as v from 'valibot';
import type { Host } from '../base/files/host';
import { isSamePlace } from '../base/files/paths';
import { nodeAt, parseJson, plainValue, type JsonNode } from '../base/syntax/json';
import type { Location } from '../base/text/spans';
import { readJson } from '../config/config-file';
import { invalidConfig, type Finding } from '../model/finding';
import type { Located, TextOrFile } from './located';

export const SETTING_SOURCES = ['user', 'project', 'local'] as const;
export type SettingSource = (typeof SETTING_SOURCES)[number];

export interface SettingsLayer {
  readonly root: JsonNode;
  /** For a harness in which it matters who set a key. */
  readonly scope?: SettingSource | 'managed' | 'arguments';
  /** True for settings that are written in an option, and so have no file of their own. */
  readonly isInline?: boolean;
  /** True where a dot is part of a key, as in an editor's settings. */
  readonly isFlat?: boolean;
}

export interface LayeredSetting<Value> extends Located<Value> {
  readonly node: JsonNode;
  readonly layer: SettingsLayer;
}

const STRINGS = v.array(v.string('a list of strings'), 'a list of strings');

/** The usual schemas. The message of each completes "The key must be …". */
export const SETTING = {
  string: v.string('a string'),
  boolean: v.boolean('true or false'),
  number: v.custom<number>((value) => typeof value === 'number', 'a number'),
  strings: STRINGS,
  stringOrStrings: v.union([v.string(), STRINGS], 'a string or a list of strings'),
};

/** Each sound value, from the strongest layer on. A dot in a key goes one level down. */
function* lookUp<Value>(
  layers: readonly SettingsLayer[],
  keys: string | readonly string[],
  schema: v.GenericSchema<unknown, Value>,
  findings: Finding[] = [],
): Generator<LayeredSetting<Value>, undefined> {
  for (const layer of layers.toReversed()) {
    for (const key of [keys].flat()) {
      const node = nodeAt(layer.root, ...(layer.isFlat ? [key] : key.split('.')));
      if (!node || node.value === null) continue;
      const origin = { path: node.path, span: node.span };
      const result = v.safeParse(schema, plainValue(node));
      if (result.success) yield { value: result.output, origin, node, layer };
      else findings.push(invalidConfig(origin, `${key} must be ${result.issues[0].message}.`));
    }
  }
}

type LookUp<Value> = Parameters<typeof lookUp<Value>>;

/** The value in effect, under any spelling of its key. Unsound ones above it go to `findings`. */
export const settingIn = <Value>(...args: LookUp<Value>): LayeredSetting<Value> | undefined =>
  lookUp(...args).next().value;

/** Every layer's value, the one in effect first. All the unsound ones go to `findings`. */
export const settingsIn = <Value>(...args: LookUp<Value>): LayeredSetting<Value>[] => [
  ...lookUp(...args),
];

/** For a harness that checks a layer whole. `outcome` is a sentence on what it then does. */
export const schemaErrorsIn = (
  { root }: SettingsLayer,
  schemas: Readonly<Record<string, v.GenericSchema>>,
  outcome: string,
): Finding[] =>
  Object.entries(schemas).flatMap(([key, schema]) => {
    const node = nodeAt(root, ...key.split('.'));
    const issue = node && v.safeParse(schema, plainValue(node)).issues?.[0];
    return issue ? invalidConfig(node, `${key} must be ${issue.message}. ${outcome}`) : [];
  });

export const isLayer = (read: SettingsLayer | Finding): read is SettingsLayer => 'root' in read;

export const filesOfLayers = (layers: readonly SettingsLayer[]): string[] =>
  layers.flatMap(({ root, isInline }) => (isInline ? [] : root.path));

/** A value that was parsed from an option's text, with every node pointing at that option. */
export const placedAt = (origin: Location, { value, items, members }: JsonNode): JsonNode => ({
  ...origin,
  value,
  items: items?.map((item) => placedAt(origin, item)),
  members: members && new Map(Array.from(members, ([key, node]) => [key, placedAt(origin, node)])),
});

/** A file's layer, or the finding that says why it gives none. Empty when there is no file. */
export function fileLayer(
  host: Host,
  scope: SettingsLayer['scope'],
  path: string,
  read = readJson,
): (SettingsLayer | Finding)[] {
  const root = read(host, path);
  if (!root || 'code' in root) return root ? [root] : [];
  const message = `${host.path.basename(path)} must hold an object: { … }.`;
  return [root.members ? { root, scope } : invalidConfig(root, message)];
}

export function launchLayer(
  host: Host,
  { value, origin }: Located<TextOrFile>,
): SettingsLayer | Finding {
  if ('path' in value) {
    const message = `The settings file ${value.path} does not exist.`;
    return fileLayer(host, 'arguments', value.path)[0] ?? invalidConfig(origin, message);
  }
  const root = parseJson(value.text, origin.path);
  return 'error' in root
    ? invalidConfig(origin, `The settings given at launch cannot be read: ${root.error}.`)
    : { root: placedAt(origin, root), scope: 'arguments', isInline: true };
}

/** Where a harness that has `--setting-sources` and `--settings` gets its settings. */
export interface SettingsPlaces {
  /** The folder of the user's own files and settings. */
  readonly userRoot: string;
  /** The harness's dot-folder in the working folder; the git root's does not count. */
  readonly projectFolder: string;
  /** The one in the repository's main checkout, if its local settings count too. They are the stronger. */
  readonly repositoryFolder?: string;
  readonly sources: readonly SettingSource[];
  readonly launchSettings?: Located<TextOrFile>;
}

export function sourceLayers(host: Host, places: SettingsPlaces): (SettingsLayer | Finding)[] {
  const {
    userRoot,
    projectFolder,
    repositoryFolder = projectFolder,
    sources,
    launchSettings,
  } = places;
  const file = (source: SettingSource, folder: string) => ({
    source,
    path: host.path.join(folder, source === 'local' ? 'settings.local.json' : 'settings.json'),
  });
  const active = [
    file('user', userRoot),
    file('project', projectFolder),
    file('local', projectFolder),
    file('local', repositoryFolder),
  ].filter(({ source }) => sources.includes(source));
  return [
    ...active
      // In the home folder, the project's file is the user's.
      .filter((own) => active.find(({ path }) => isSamePlace(host, path, own.path)) === own)
      .flatMap(({ source, path }) => fileLayer(host, source, path)),
    ...(launchSettings ? [launchLayer(host, launchSettings)] : []),
  ];
}
