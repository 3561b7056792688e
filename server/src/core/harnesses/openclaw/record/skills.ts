// What lets a recording list the skills that the user's own run lists, with none of their keys.
import type { Host } from '../../../base/files/host';
import { nodeAt, type JsonNode } from '../../../base/syntax/json';
import type { Scratch } from '../../../model/capture';
import type { ChosenConfig } from '../config-choice';
import { configKeysNeeded, entryKeyOf, isTruthy, variablesNeeded } from '../skills/eligibility';
import type { FoundSkills, Skill } from '../skills/discover';
import { configuredFolders } from '../skills/roots';
import { CONFIG_KEYS, merged, type Plain } from './allowed';
import { STAND_IN } from './provider';

const dummies = (names: readonly string[]): Plain =>
  names.length > 0 ? { env: Object.fromEntries(names.map((name) => [name, STAND_IN])) } : {};

function keysOf(entry: JsonNode): Plain {
  const variables = [...(nodeAt(entry, 'env')?.members ?? [])];
  return {
    ...(isTruthy(nodeAt(entry, 'apiKey')) && { apiKey: STAND_IN }),
    ...dummies(variables.filter(([, value]) => isTruthy(value)).map(([name]) => name)),
  };
}

/** To lay over the allowed keys of `skills`. */
export function skillSettings(
  host: Host,
  folder: string,
  config: ChosenConfig,
  { listed }: FoundSkills,
  { place }: Scratch,
): Plain {
  const configured = [...(nodeAt(config.root, 'skills', 'entries')?.members ?? [])];
  const entries = merged(
    ...configured.map(([name, entry]) => ({ [name]: keysOf(entry) })),
    ...listed.flatMap(({ name, metadata }) => {
      const set = variablesNeeded(metadata).filter((each) => config.env(each)?.value);
      return set.length > 0 ? { [entryKeyOf(name, metadata)]: dummies(set) } : [];
    }),
  );
  const load = (['extraDirs', 'allowSymlinkTargets'] as const)
    .map((key) => [key, configuredFolders(host, folder, config, key).map(place)] as const)
    .filter(([, folders]) => folders.length > 0);
  return { entries, load: Object.fromEntries(load) };
}

/** Such as a channel's, without which OpenClaw does not list the skill. */
export const needsOtherSettings = ({ metadata }: Skill): boolean =>
  configKeysNeeded(metadata).some(
    (key) => !CONFIG_KEYS.includes(key.replace(/(?<=^skills\.entries\.)[^.]+/, '*')),
  );
