import type { Host } from '../../base/files/host';
import { readIfPossible } from '../../base/files/read-text';
import { nodeAt, stringsOf } from '../../base/syntax/json';
import { FILE_START } from '../../base/text/spans';
import { invalidConfig, type Finding } from '../../model/finding';
import type { DiscoveryContext } from '../../toolkit/context';
import type { Located } from '../../toolkit/located';
import { misplacedKeys, type KnownKeys } from '../../toolkit/misplaced-keys';
import {
  fileLayer,
  filesOfLayers,
  isLayer,
  schemaErrorsIn,
  SETTING,
  settingIn,
  sourceLayers,
  type SettingsLayer,
  type SettingsPlaces,
} from '../../toolkit/settings';
import { managedRootOf } from './locations';
import { readSkillSettings, SKILL_SCHEMAS, type SkillSettings } from './skill-settings';

const MODES = [
  'claude-md-or-agents-md',
  'claude-md-and-agents-md',
  'claude-md',
  'managed-only',
] as const;
const MODE_KEY = 'pluginConfigs.cc-plugin-agents-md@builtin.options.instructionFiles';

const SCHEMAS = {
  autoMemoryDirectory: SETTING.string,
  autoMemoryEnabled: SETTING.boolean,
  claudeMd: SETTING.string,
  claudeMdExcludes: SETTING.strings,
  model: SETTING.string,
  outputStyle: SETTING.string,
  ...SKILL_SCHEMAS,
};
const KNOWN_KEYS: KnownKeys = {
  keys: [...Object.keys(SCHEMAS), MODE_KEY],
  unique: [
    'autoMemoryDirectory',
    'autoMemoryEnabled',
    'claudeMdExcludes',
    'outputStyle',
    'instructionFiles',
    ...Object.keys(SKILL_SCHEMAS),
  ],
  freeForm: [
    'env',
    'hooks',
    'mcpServers',
    'enabledPlugins',
    'extraKnownMarketplaces',
    'skillOverrides',
    'pluginConfigs.*.options',
  ],
  outcome: 'Claude Code ignores it.',
  severity: 'warning',
};

const IGNORED = 'Claude Code then ignores all of these settings.';

/** The keys that shape the prompt. Nothing else in a settings file is kept. */
export interface Settings {
  /** Which of CLAUDE.md and AGENTS.md are read. */
  readonly mode: (typeof MODES)[number];
  readonly excludes: readonly string[];
  readonly managedText?: Located<string>;
  readonly outputStyle?: Located<string>;
  readonly model?: string;
  readonly hasMemory: boolean;
  readonly memoryFolder?: Located<string>;
  readonly skills: SkillSettings;
  readonly deniedTools: readonly string[];
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.trim());
    return true;
  } catch {
    return false;
  }
}

/** One fault costs the whole file. */
function faultIn(host: Host, layer: SettingsLayer): Finding | undefined {
  const { path } = layer.root;
  const source = layer.isInline ? undefined : readIfPossible(host, path);
  if (!source || isStrictJson(source.text)) return schemaErrorsIn(layer, SCHEMAS, IGNORED)[0];
  const message = `${host.path.basename(path)} must be plain JSON, with double quotes and no comments or trailing commas. ${IGNORED}`;
  return invalidConfig({ path, span: FILE_START }, message);
}

export function readSettings(
  { host, findings }: DiscoveryContext,
  places: SettingsPlaces,
): Settings {
  const read = [
    ...sourceLayers(host, places),
    ...fileLayer(host, 'managed', host.path.join(managedRootOf(host), 'managed-settings.json')),
  ].map((each) => (isLayer(each) && faultIn(host, each)) || each);
  const layers = read.filter(isLayer);
  findings.push(
    ...read.flatMap((each) => (isLayer(each) ? misplacedKeys(each.root, KNOWN_KEYS) : each)),
  );

  /** From the layers of those scopes, or from any. */
  function text(key: string, scopes?: SettingsLayer['scope'][]): Located<string> | undefined {
    const among = layers.filter(({ scope }) => scopes?.includes(scope) ?? true);
    return settingIn(among, key, SETTING.string);
  }

  const asked = text(MODE_KEY, ['user', 'arguments', 'managed']);
  const mode = MODES.find((each) => each === asked?.value);
  if (asked && !mode) {
    const message = `instructionFiles takes one of ${MODES.join(', ')}.`;
    findings.push(invalidConfig(asked.origin, message));
  }
  const misplaced = text(MODE_KEY, ['project', 'local']);
  if (misplaced) {
    const message = "instructionFiles does nothing in a project's settings. Set it in your own.";
    findings.push({ ...invalidConfig(misplaced.origin, message), severity: 'warning' });
  }

  return {
    mode: mode ?? MODES[0],
    excludes: layers.flatMap(({ root }) => stringsOf(nodeAt(root, 'claudeMdExcludes'))),
    managedText: text('claudeMd', ['managed']),
    outputStyle: text('outputStyle'),
    model: text('model')?.value,
    hasMemory: settingIn(layers, 'autoMemoryEnabled', SETTING.boolean)?.value !== false,
    memoryFolder: text('autoMemoryDirectory', ['user', 'local', 'arguments', 'managed']),
    skills: readSkillSettings(
      host,
      layers,
      places.sources.includes('project')
        ? host.path.join(places.projectFolder, 'settings.json')
        : undefined,
    ),
    deniedTools: layers.flatMap(({ root }) => stringsOf(nodeAt(root, 'permissions', 'deny'))),
    paths: filesOfLayers(layers),
  };
}
