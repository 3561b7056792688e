// VS Code's settings: from the running editor where there is one, and else from its files.
import * as v from 'valibot';
import type { Host } from '../../base/files/host';
import { readIfPossible } from '../../base/files/read-text';
import type { Location } from '../../base/text/spans';
import type { Finding } from '../../model/finding';
import type { DiscoveryContext } from '../../toolkit/context';
import type { Located, TextOrFile } from '../../toolkit/located';
import { fileLayer, filesOfLayers, isLayer, launchLayer } from '../../toolkit/settings';
import { SETTING, settingIn } from '../../toolkit/settings';
import { DEFAULT_LOCATIONS } from './locations';

/** With their defaults. */
const SWITCHES = {
  'github.copilot.chat.codeGeneration.useInstructionFiles': true,
  'github.copilot.chat.customInstructionsInSystemMessage': true,
  'chat.useAgentsMdFile': true,
  'chat.useClaudeMdFile': true,
  'chat.useNestedAgentsMdFiles': false,
  'chat.includeApplyingInstructions': true,
  'chat.includeReferencedInstructions': false,
  'chat.useCustomizationsInParentRepositories': false,
  'chat.useAgentSkills': true,
};
export type Switch = keyof typeof SWITCHES;
export type LocationsKey = keyof typeof DEFAULT_LOCATIONS;

export const TEXTS_KEY = 'github.copilot.chat.codeGeneration.instructions';
export const SETTING_KEYS = [...Object.keys({ ...SWITCHES, ...DEFAULT_LOCATIONS }), TEXTS_KEY];

const PATHS_FORM = 'an object with true or false for each path';
const PATHS = v.record(v.string(), v.boolean(PATHS_FORM), PATHS_FORM);
const TEXTS_FORM = 'a list of objects with a "text" or a "file"';
const ITEM_PART = v.optional(v.string(TEXTS_FORM));
const TEXTS = v.array(v.object({ text: ITEM_PART, file: ITEM_PART }, TEXTS_FORM), TEXTS_FORM);

interface Setting<Value> {
  readonly value: Value;
  /** Completes "It is off …". */
  readonly where: string;
  readonly origin?: Location;
}

export interface Settings {
  readonly paths: readonly string[];
  readonly isLive: boolean;
  readonly switches: Readonly<Record<Switch, Setting<boolean>>>;
  /** The default folders first. */
  readonly locations: Readonly<Record<LocationsKey, ReadonlyMap<string, Setting<boolean>>>>;
  readonly texts?: Setting<v.InferOutput<typeof TEXTS>>;
}

interface Sources {
  readonly profile?: string;
  readonly given?: Located<TextOrFile>;
  /** The folder whose `.vscode` counts. */
  readonly workspace?: string;
  readonly live?: Readonly<Record<string, unknown>>;
}

/** Most such files say nothing of chat, and whether those are sound is the editor's business. */
function layerIn(host: Host, scope: 'user' | 'project', folder: string) {
  const path = host.path.join(folder, 'settings.json');
  const text = readIfPossible(host, path)?.text.replace(/^\s*\/\/.*/gm, '') ?? '';
  return SETTING_KEYS.some((key) => text.includes(key)) ? fileLayer(host, scope, path) : [];
}

export function readSettings(context: DiscoveryContext, sources: Sources): Settings {
  const { host, findings, shown } = context;
  const { profile, given, workspace, live = {} } = sources;
  const read = [
    ...(profile ? layerIn(host, 'user', profile) : []),
    ...(given ? [launchLayer(host, given)] : []),
    ...(workspace ? layerIn(host, 'project', host.path.join(workspace, '.vscode')) : []),
  ];
  const layers = read.filter(isLayer).map((layer) => ({ ...layer, isFlat: true }));
  findings.push(...read.filter((each): each is Finding => !isLayer(each)));

  /** Weakest first. The editor knows better than a file, but not better than the option. */
  function valuesOf<Value>(key: string, schema: v.GenericSchema<unknown, Value>): Setting<Value>[] {
    const written = layers.flatMap((layer) => settingIn([layer], key, schema, findings) ?? []);
    const values = written.map(({ value, origin, layer }) => ({
      value,
      origin,
      where: layer.isInline ? 'in the option settings' : `in ${shown(origin.path)}`,
    }));
    const inEditor = v.safeParse(schema, live[key]);
    if (!inEditor.success) return values;
    const own = { value: inEditor.output, where: "in the editor's settings" };
    const isSame = JSON.stringify(values.at(-1)?.value) === JSON.stringify(own.value);
    return [
      own,
      ...(isSame || written.at(-1)?.layer.scope === 'arguments' ? values.slice(-1) : []),
    ];
  }

  const byDefault = (value: boolean): Setting<boolean> => ({ value, where: 'by default' });
  const switches = Object.entries(SWITCHES).map(([key, value]) => [
    key,
    valuesOf(key, SETTING.boolean).at(-1) ?? byDefault(value),
  ]);
  // Objects are merged, where any other value is replaced.
  const locations = Object.entries(DEFAULT_LOCATIONS).map(([key, folders]) => [
    key,
    new Map([
      ...folders.map((folder) => [folder, byDefault(true)] as const),
      ...valuesOf(key, PATHS).flatMap((setting) =>
        Object.entries(setting.value).map(
          ([path, value]) => [path, { ...setting, value }] as const,
        ),
      ),
    ]),
  ]);
  return {
    paths: filesOfLayers(layers),
    isLive: Object.values(live).some((value) => value !== undefined && value !== null),
    switches: Object.fromEntries(switches) as Settings['switches'],
    locations: Object.fromEntries(locations) as Settings['locations'],
    texts: valuesOf(TEXTS_KEY, TEXTS).at(-1),
  };
}
