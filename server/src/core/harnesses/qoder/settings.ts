import * as v from 'valibot';
import type { Location } from '../../base/text/spans';
import type { DiscoveryContext } from '../../toolkit/context';
import type { Located } from '../../toolkit/located';
import { misplacedKeys, type KnownKeys } from '../../toolkit/misplaced-keys';
import {
  filesOfLayers,
  isLayer,
  SETTING,
  settingIn,
  sourceLayers,
  type SettingsPlaces,
} from '../../toolkit/settings';
import { DEFAULT_FILE_NAME } from './locations';

const DEFAULT_MAX_FOLDERS = 200;

const NAMES = v.pipe(
  SETTING.stringOrStrings,
  v.transform((value) => [value].flat().filter(Boolean)),
);
const COUNT = v.pipe(v.number('a number'), v.minValue(0, 'a number'));

const KNOWN_KEYS: KnownKeys = {
  keys: [
    'agentsMdExcludes',
    'context.discoveryMaxDirs',
    'context.fileName',
    'context.memoryBoundaryMarkers',
    'outputStyle',
    'general.outputStyle',
    'security.enableAllExternalImports',
  ],
  unique: [
    'agentsMdExcludes',
    'discoveryMaxDirs',
    'memoryBoundaryMarkers',
    'enableAllExternalImports',
  ],
  freeForm: ['env', 'hooks', 'mcpServers'],
  outcome: 'It is shown as having no effect.',
  severity: 'warning',
};

/** The keys that shape the prompt. Nothing else in a settings file is kept. */
export interface Settings {
  readonly fileNames: readonly string[];
  /** Where those are set. This and `markers` are absent for the defaults. */
  readonly fileNamesOrigin?: Location;
  readonly markers?: Located<readonly string[]>;
  readonly excludes: readonly string[];
  readonly maxFolders: number;
  readonly allowsExternalImports: boolean;
  readonly outputStyle?: Located<string>;
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
}

export function readSettings(
  { host, findings }: DiscoveryContext,
  places: SettingsPlaces,
): Settings {
  const read = sourceLayers(host, places);
  const layers = read.filter(isLayer);
  findings.push(
    ...read.flatMap((each) => (isLayer(each) ? misplacedKeys(each.root, KNOWN_KEYS) : each)),
  );
  const setting = <Value>(key: string, schema: v.GenericSchema<unknown, Value>) =>
    settingIn(layers, key, schema, findings);

  const named = setting('context.fileName', NAMES);
  const fileNames = named?.value.length ? named : undefined;
  return {
    fileNames: fileNames?.value ?? [DEFAULT_FILE_NAME],
    fileNamesOrigin: fileNames?.origin,
    excludes: setting('agentsMdExcludes', NAMES)?.value ?? [],
    markers: setting('context.memoryBoundaryMarkers', NAMES),
    maxFolders: setting('context.discoveryMaxDirs', COUNT)?.value ?? DEFAULT_MAX_FOLDERS,
    allowsExternalImports:
      setting('security.enableAllExternalImports', SETTING.boolean)?.value ?? false,
    outputStyle:
      setting('outputStyle', SETTING.string) ?? setting('general.outputStyle', SETTING.string),
    paths: filesOfLayers(layers),
  };
}
