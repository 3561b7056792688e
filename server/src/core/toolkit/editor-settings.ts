// VS Code's settings, for a harness that runs inside it: from the editor if it is running, and else
// from its files.
import * as v from 'valibot';
import type { Host } from '../base/files/host';
import { isFolder } from '../base/files/paths';
import { readIfPossible } from '../base/files/read-text';
import type { Launch } from '../contract/launch';
import type { Finding } from '../model/finding';
import type { DiscoveryContext } from './context';
import { locatedIn, settingsFrom, type Located } from './located';
import { fileLayer, filesOfLayers, isLayer, launchLayer, settingIn } from './settings';

/** The option that stands for the user's settings, and whose `editorKeys` say which are read. */
const OPTION = 'settings';

export interface EditorSetting<Value> extends Located<Value> {
  /** Completes "It is set …". */
  readonly where: string;
}

export interface EditorSettings {
  /** The files that were read, the weakest first. */
  readonly paths: readonly string[];
  readonly isLive: boolean;
  /** Each sound value of the key, the weakest first. */
  readonly valuesOf: <Value>(
    key: string,
    schema: v.GenericSchema<unknown, Value>,
  ) => EditorSetting<Value>[];
}

function configsFolderOf({ env, home, path, platform }: Host): string {
  if (platform === 'win32') return env.APPDATA || path.join(home, 'AppData', 'Roaming');
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || path.join(home, '.config');
}

/** The folder of the user's `settings.json`, in the first edition of VS Code that has one. */
export function defaultProfile(host: Host): string | undefined {
  const { env, home, path } = host;
  const configs = configsFolderOf(host);
  return [
    ...(env.VSCODE_PORTABLE ? [path.join(env.VSCODE_PORTABLE, 'user-data')] : []),
    path.join(configs, 'Code'),
    path.join(configs, 'Code - Insiders'),
    path.join(home, '.vscode-server', 'data'),
    path.join(home, '.local', 'share', 'code-server'),
  ]
    .map((data) => path.join(data, 'User'))
    .find((folder) => isFolder(host, folder));
}

interface Places {
  readonly keys: readonly string[];
  readonly profile?: string;
  /** Those that are open. Only a lone, trusted one has settings for the whole window. */
  readonly folders: readonly string[];
}

export function readEditorSettings(
  { host, findings, shown }: DiscoveryContext,
  launch: Launch,
  { keys, profile, folders }: Places,
): EditorSettings {
  /** Whether a file that names none of the keys is sound is the editor's business. */
  function layerIn(scope: 'user' | 'project', folder: string) {
    const path = host.path.join(folder, 'settings.json');
    const text = readIfPossible(host, path)?.text.replace(/^[ \t]*\/\/.*/gm, '') ?? '';
    return keys.some((key) => text.includes(key)) ? fileLayer(host, scope, path) : [];
  }
  const resolve = (path: string): string => launch.resolveOption(OPTION, path);
  const given = locatedIn(launch, OPTION, settingsFrom(launch.options[OPTION] as object, resolve));
  const workspaces = folders.length === 1 && host.untrustedRoot === undefined ? folders : [];
  const read = [
    ...(profile ? layerIn('user', profile) : []),
    ...(given ? [launchLayer(host, given)] : []),
    ...workspaces.flatMap((folder) => layerIn('project', host.path.join(folder, '.vscode'))),
  ];
  const layers = read.filter(isLayer).map((layer) => ({ ...layer, isFlat: true }));
  findings.push(...read.filter((each): each is Finding => !isLayer(each)));
  const live = launch.window?.settings ?? {};

  return {
    paths: filesOfLayers(layers),
    isLive: Object.values(live).some((value) => value !== undefined && value !== null),
    valuesOf(key, schema) {
      const written = layers.flatMap((layer) => settingIn([layer], key, schema, findings) ?? []);
      const values = written.map(({ value, origin, layer }) => ({
        value,
        origin,
        where: layer.isInline ? `in the option ${OPTION}` : `in ${shown(origin.path)}`,
      }));
      const inEditor = v.safeParse(schema, live[key]);
      if (!inEditor.success) return values;
      // The editor knows better than a file, which then only tells the place. The option is a trial.
      const { path, span } = launch.locateOption(OPTION);
      const own = {
        value: inEditor.output,
        origin: { path, span },
        where: "in the editor's settings",
      };
      const isSame = JSON.stringify(values.at(-1)?.value) === JSON.stringify(own.value);
      const isKept = isSame || written.at(-1)?.layer.scope === 'arguments';
      return [own, ...(isKept ? values.slice(-1) : [])];
    },
  };
}
