// The settings that shape the list of skills.
import * as v from 'valibot';
import type { Host } from '../../base/files/host';
import { nodeAt, stringOf } from '../../base/syntax/json';
import { FILE_START } from '../../base/text/spans';
import type { Limit, LimitSetting } from '../../model/assembly';
import {
  SETTING,
  settingIn,
  type LayeredSetting,
  type SettingsLayer,
} from '../../toolkit/settings';
import { isSet } from './values';

export const FRACTION_KEY = 'skillListingBudgetFraction';
export const BUDGET_VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
const LENGTH_KEY = 'skillListingMaxDescChars';
const DEFAULT_LENGTH = 1536;
const OVERRIDES = ['on', 'name-only', 'user-invocable-only', 'off'];

const isNumber = (value: unknown): value is number => typeof value === 'number';

export const SKILL_SCHEMAS = {
  [FRACTION_KEY]: v.custom<number>(
    (value) => isNumber(value) && value > 0 && value <= 1,
    'a number above 0, and at most 1',
  ),
  [LENGTH_KEY]: v.custom<number>(
    (value) => isNumber(value) && Number.isInteger(value) && value > 0,
    'a whole number above 0',
  ),
  disableBundledSkills: SETTING.boolean,
  skillOverrides: v.record(
    v.string(),
    v.picklist(OVERRIDES, `an object whose values are among ${OVERRIDES.join(', ')}`),
    'an object',
  ),
};

export interface SkillSettings {
  /** By a skill's name. */
  readonly overrides: ReadonlyMap<string, string>;
  readonly hasBundled: boolean;
  readonly maxDescription: Limit;
  /** The share of the context window that the list may take. */
  readonly fraction?: LayeredSetting<number>;
  readonly fractionSetting?: LimitSetting;
  /** In characters. It beats the fraction. */
  readonly fixedBudget?: Pick<Limit, 'value' | 'location'>;
}

export function readSkillSettings(
  host: Host,
  layers: readonly SettingsLayer[],
  projectFile: string | undefined,
): SkillSettings {
  /** A value of the user's own is overridden for this project, and one set at launch is not edited. */
  function settingFor(name: string, present?: LayeredSetting<number>): LimitSetting | undefined {
    const scope = present?.layer.scope;
    if (scope === 'managed' || scope === 'arguments') return undefined;
    if (present && scope !== 'user') return { ...present.origin, name, keys: [] };
    const root = layers.find((layer) => layer.root.path === projectFile)?.root;
    // A file that is ignored for a fault would be no place for it.
    if (!projectFile || (!root && host.files.stat(projectFile))) return undefined;
    return { path: projectFile, span: root?.span ?? FILE_START, name, keys: [name] };
  }
  const variable = (name: string) => settingIn(layers, `env.${name}`, SETTING.string);

  const fraction = settingIn(layers, FRACTION_KEY, SKILL_SCHEMAS[FRACTION_KEY]);
  const length = settingIn(layers, LENGTH_KEY, SKILL_SCHEMAS[LENGTH_KEY]);
  const fixed = variable(BUDGET_VARIABLE);
  const budget = Number(fixed?.value ?? host.env[BUDGET_VARIABLE]);
  const overrides = layers.flatMap(({ root }) => [
    ...(nodeAt(root, 'skillOverrides')?.members ?? []),
  ]);
  return {
    overrides: new Map(overrides.map(([name, node]) => [name, stringOf(node) ?? 'on'])),
    hasBundled:
      settingIn(layers, 'disableBundledSkills', SETTING.boolean)?.value !== true &&
      !isSet(host, 'CLAUDE_CODE_DISABLE_BUNDLED_SKILLS'),
    maxDescription: {
      value: length?.value ?? DEFAULT_LENGTH,
      unit: 'characters',
      source: length ? LENGTH_KEY : `the default of ${LENGTH_KEY}`,
      location: length?.origin,
      setting: settingFor(LENGTH_KEY, length),
    },
    fraction,
    fractionSetting: settingFor(FRACTION_KEY, fraction),
    fixedBudget: budget > 0 ? { value: budget, location: fixed?.origin } : undefined,
  };
}
