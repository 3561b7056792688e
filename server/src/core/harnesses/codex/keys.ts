import * as v from 'valibot';
import { invalidConfig, type Finding } from '../../finding';
import { nodeAt, plainValue, type JsonNode } from '../../text/json';
import type { Layer, Setting } from './layers';

const TEXT = v.string('a string');
const NAMES = v.array(v.string('a list of strings'), 'a list of strings');
const FLAG = v.boolean('true or false');
const BYTES = 'a whole number of bytes';
export const BYTE_COUNT = v.pipe(v.number(BYTES), v.integer(BYTES), v.minValue(0, BYTES));
const SWITCHES = 'a list of tables, each with enabled and a path or a name';

/** The keys that shape the prompt. Nothing else in a config is looked at. */
const SCHEMAS = {
  project_doc_max_bytes: BYTE_COUNT,
  project_doc_fallback_filenames: NAMES,
  project_root_markers: NAMES,
  developer_instructions: TEXT,
  model_instructions_file: TEXT,
  instructions: TEXT,
  model: TEXT,
  'skills.include_instructions': FLAG,
  'skills.bundled.enabled': FLAG,
  'skills.config': v.array(
    v.object({ enabled: FLAG, path: v.optional(TEXT), name: v.optional(TEXT) }, SWITCHES),
    SWITCHES,
  ),
};

export type Key = keyof typeof SCHEMAS;
export type SettingOf<Name extends Key> = Setting<v.InferOutput<(typeof SCHEMAS)[Name]>>;

const KEYS = Object.keys(SCHEMAS) as Key[];
/** No table has a key of its own by one of these names. */
const TOP_LEVEL_ONLY = KEYS.filter((key) => /^project_|_instructions(?:_file)?$/.test(key));
const TRUST_LEVELS: readonly unknown[] = ['trusted', 'untrusted'];
const FATAL = 'Codex does not start until this is put right.';

const nodeOf = ({ root }: Layer, key: Key): JsonNode | undefined => nodeAt(root, ...key.split('.'));

/** From the strongest layer that has a sound value. */
export function settingIn<Name extends Key>(
  layers: readonly Layer[],
  key: Name,
): SettingOf<Name> | undefined {
  for (const layer of layers.toReversed()) {
    const node = nodeOf(layer, key);
    const value = node && plainValue(node);
    if (node && v.is(SCHEMAS[key], value)) {
      return { value, layer, origin: { path: node.path, span: node.span } };
    }
  }
  return undefined;
}

/** The first key that is set there and would change more than the model. */
export const firstPromptKey = (layer: Layer): { key: Key; node: JsonNode } | undefined =>
  KEYS.flatMap((key) => {
    const node = nodeOf(layer, key);
    return node && key !== 'model' ? { key, node } : [];
  })[0];

/** A line added at the end of a file falls into its last table, where Codex ignores it. */
function misplacedKeys(table: JsonNode, isTop = false): Finding[] {
  return Array.from(table.members ?? []).flatMap(([name, node]) => {
    if (isTop && (name === 'profiles' || name === 'agents')) return [];
    if (isTop || !TOP_LEVEL_ONLY.includes(name as Key)) return misplacedKeys(node);
    const message = `${name} does nothing here, as it belongs to the table above it. Move it above the first [table].`;
    return [invalidConfig(node, message)];
  });
}

export function faultsOf(layer: Layer): Finding[] {
  const mistyped = KEYS.flatMap((key) => {
    const node = nodeOf(layer, key);
    const [issue] = (node && v.safeParse(SCHEMAS[key], plainValue(node)).issues) ?? [];
    const expected = key === 'skills.config' ? SWITCHES : issue?.message;
    return node && issue ? invalidConfig(node, `${key} must be ${expected}. ${FATAL}`) : [];
  });
  const levels = Array.from(nodeAt(layer.root, 'projects')?.members?.values() ?? [])
    .flatMap((project) => nodeAt(project, 'trust_level') ?? [])
    .filter(({ value }) => !TRUST_LEVELS.includes(value))
    .map((node) => invalidConfig(node, `trust_level must be "trusted" or "untrusted". ${FATAL}`));
  return [...mistyped, ...levels, ...misplacedKeys(layer.root, true)];
}
