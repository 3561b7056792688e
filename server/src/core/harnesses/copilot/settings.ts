// The settings that decide what is sent.
import * as v from 'valibot';
import type { EditorSetting, EditorSettings } from '../../toolkit/editor-settings';
import { SETTING } from '../../toolkit/settings';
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

type Flag = Pick<EditorSetting<boolean>, 'value' | 'where'>;

export interface Settings extends Pick<EditorSettings, 'paths' | 'isLive'> {
  readonly switches: Readonly<Record<Switch, Flag>>;
  /** The default folders first. */
  readonly locations: Readonly<Record<LocationsKey, ReadonlyMap<string, Flag>>>;
  readonly texts?: EditorSetting<v.InferOutput<typeof TEXTS>>;
}

export function readSettings({ paths, isLive, valuesOf }: EditorSettings): Settings {
  const byDefault = (value: boolean): Flag => ({ value, where: 'by default' });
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
    paths,
    isLive,
    switches: Object.fromEntries(switches) as Settings['switches'],
    locations: Object.fromEntries(locations) as Settings['locations'],
    texts: valuesOf(TEXTS_KEY, TEXTS).at(-1),
  };
}
