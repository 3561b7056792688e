import * as v from 'valibot';
import { isSamePlace } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import { fileLayer, launchLayer, type Layer } from '../../files/settings-layers';
import { invalidConfig, type Finding } from '../../finding';
import type { Given } from '../../given';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { nodeAt, plainValue, stringsOf, type JsonNode } from '../../text/json';
import { FILE_START } from '../../text/spans';
import type { Invocation, Source } from './invocation';
import { managedRootOf, OWN_FOLDER } from './locations';

const MODES = [
  'claude-md-or-agents-md',
  'claude-md-and-agents-md',
  'claude-md',
  'managed-only',
] as const;
const MODE_KEYS = ['pluginConfigs', 'cc-plugin-agents-md@builtin', 'options', 'instructionFiles'];

const STRING = v.string('a string');
const SCHEMAS = {
  autoMemoryDirectory: STRING,
  autoMemoryEnabled: v.boolean('true or false'),
  claudeMd: STRING,
  claudeMdExcludes: v.array(v.string('a list of strings'), 'a list of strings'),
  model: STRING,
  outputStyle: STRING,
};
const IGNORED = 'Claude Code then ignores all of these settings.';

/** The keys that shape the prompt. Nothing else in a settings file is kept. */
export interface Settings {
  /** Which of CLAUDE.md and AGENTS.md are read. */
  readonly mode: (typeof MODES)[number];
  readonly excludes: readonly string[];
  readonly managedText?: Given<string>;
  readonly outputStyle?: Given<string>;
  readonly model?: string;
  readonly hasMemory: boolean;
  readonly memoryFolder?: Given<string>;
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
  readonly findings: readonly Finding[];
}

type Owner = Source | 'flag' | 'managed';
type Owned = Layer & { readonly owner: Owner };

const placeOf = ({ origin }: Layer, { path, span }: JsonNode): Location => origin ?? { path, span };

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.trim());
    return true;
  } catch {
    return false;
  }
}

/** One fault costs the whole file. */
function faultIn(host: Host, layer: Layer): Finding | undefined {
  const { root, origin } = layer;
  const source = origin ? undefined : readIfPossible(host, root.path);
  if (source && !isStrictJson(source.text)) {
    const message = `${host.path.basename(root.path)} must be plain JSON, with double quotes and no comments or trailing commas. ${IGNORED}`;
    return invalidConfig({ path: root.path, span: FILE_START }, message);
  }
  for (const [key, schema] of Object.entries(SCHEMAS)) {
    const node = nodeAt(root, key);
    const issue = node && v.safeParse(schema, plainValue(node)).issues?.[0];
    if (issue)
      return invalidConfig(placeOf(layer, node), `${key} must be ${issue.message}. ${IGNORED}`);
  }
  return undefined;
}

/** Weakest first. A project's settings come from the working folder, not from the git root. */
function layersOf(host: Host, invocation: Invocation): (Owned | Finding)[] {
  const { userRoot, cwd, sources, settings } = invocation;
  const own = (owner: Owner, layer: Layer | Finding | undefined): (Owned | Finding)[] => {
    if (!layer) return [];
    return ['code' in layer ? layer : (faultIn(host, layer) ?? { ...layer, owner })];
  };
  const files = (
    [
      ['user', host.path.join(userRoot, 'settings.json')],
      ['project', host.path.join(cwd, OWN_FOLDER, 'settings.json')],
      ['local', host.path.join(cwd, OWN_FOLDER, 'settings.local.json')],
    ] as const
  ).filter(([source]) => sources.includes(source));
  return [
    ...files
      .filter(([, path], at) => files.findIndex(([, to]) => isSamePlace(host, to, path)) === at)
      .flatMap(([source, path]) => own(source, fileLayer(host, path))),
    ...own('flag', settings && launchLayer(host, settings)),
    ...own(
      'managed',
      fileLayer(host, host.path.join(managedRootOf(host), 'managed-settings.json')),
    ),
  ];
}

export function readSettings(host: Host, invocation: Invocation): Settings {
  const read = layersOf(host, invocation);
  const layers = read.filter((each) => 'root' in each);
  const findings = read.filter((each) => 'code' in each);
  const of = (...owners: Owner[]): Owned[] => layers.filter(({ owner }) => owners.includes(owner));

  function text(among: readonly Owned[], ...keys: string[]): Given<string> | undefined {
    for (const layer of among.toReversed()) {
      const node = nodeAt(layer.root, ...keys);
      if (typeof node?.value === 'string')
        return { value: node.value, origin: placeOf(layer, node) };
    }
    return undefined;
  }

  const asked = text(of('user', 'flag', 'managed'), ...MODE_KEYS);
  const mode = MODES.find((each) => each === asked?.value);
  if (asked && !mode)
    findings.push(
      invalidConfig(asked.origin, `instructionFiles takes one of ${MODES.join(', ')}.`),
    );
  const misplaced = text(of('project', 'local'), ...MODE_KEYS);
  if (misplaced) {
    const message = "instructionFiles does nothing in a project's settings. Set it in your own.";
    findings.push({ ...invalidConfig(misplaced.origin, message), severity: 'warning' });
  }

  const memorySwitches = layers.flatMap(({ root }) => nodeAt(root, 'autoMemoryEnabled') ?? []);
  return {
    mode: mode ?? MODES[0],
    excludes: layers.flatMap(({ root }) => stringsOf(nodeAt(root, 'claudeMdExcludes'))),
    managedText: text(of('managed'), 'claudeMd'),
    outputStyle: text(layers, 'outputStyle'),
    model: text(layers, 'model')?.value,
    hasMemory: memorySwitches.at(-1)?.value !== false,
    memoryFolder: text(of('user', 'local', 'flag', 'managed'), 'autoMemoryDirectory'),
    paths: layers.flatMap(({ root, origin }) => (origin ? [] : root.path)),
    findings,
  };
}
