// Where in the config a fix writes a new limit.
import type { LimitSetting } from '../../model/assembly';
import { nodeAt, type JsonNode } from '../../base/syntax/json';
import type { ConfiguredAgent } from './agents';
import type { ChosenConfig } from './config-choice';

/**
 * The value at `keys`, or the innermost object on the way to it. With includes resolved, that is in
 * the file that has the last word. Nothing for a config that has no file.
 */
export function settingAt(
  config: ChosenConfig,
  name: string,
  keys: readonly string[],
  parent = config.root,
): LimitSetting | undefined {
  if (config.path === undefined || !parent) return undefined;
  const [key, ...rest] = keys;
  if (key !== undefined && !parent.members) return undefined;
  const inner = key !== undefined && nodeAt(parent, key);
  if (inner) return settingAt(config, name, rest, inner);
  const caveat = config.isGuess ? 'OpenClaw may not read that config' : undefined;
  return { name, keys, path: parent.path, span: parent.span, caveat };
}

const isSameNode = (a: JsonNode | undefined, b: JsonNode | undefined): boolean =>
  a !== undefined && a.path === b?.path && a.span.start === b.span.start;

/** The agent's own key if it has one, or if the shared key would change other agents' prompts too. */
export function agentSetting(
  config: ChosenConfig,
  agent: ConfiguredAgent,
  own: readonly string[],
  shared: readonly string[],
): LimitSetting | undefined {
  const key = own.at(-1) ?? '';
  const { entry } = agent;
  const present = nodeAt(entry, ...own);
  const others = config.agents.filter((other) => other !== agent);
  if (!entry || (!present && others.length === 0)) return settingAt(config, key, shared);
  // Agents can include one file, and a key beside the include beats it.
  const isCommon = others.some((other) => isSameNode(present, nodeAt(other.entry, ...own)));
  const parent = isCommon ? { ...entry, members: new Map() } : entry;
  return settingAt(config, `${key} of agent "${agent.id}"`, own, parent);
}
