// The keys that a recording takes from the user's config. All else stays behind.
import { isObject, plainValue, type JsonNode } from '../../../base/syntax/json';
import { redact } from '../../../base/syntax/secrets';
import { holdsVariable } from '../variables';

export type Plain = Record<string, unknown>;

const under = (parent: string, keys: readonly string[]): string[] =>
  keys.map((key) => `${parent}.${key}`);

const TOOL_POLICY = ['profile', 'allow', 'alsoAllow', 'deny'];
const TOOL_SWITCHES = [
  'codeMode',
  'toolSearch',
  'swarm',
  'agentToAgent',
  'web.search',
  'web.fetch',
];
const TOOLS = under('tools', [
  ...TOOL_POLICY,
  ...under('byProvider.*', TOOL_POLICY),
  ...TOOL_SWITCHES.flatMap((key) => [key, `${key}.enabled`]),
  'codeMode.mode',
  'toolSearch.mode',
  'updatePlan',
  'fs.workspaceOnly',
]);

export const CONFIG_KEYS = [
  ...TOOLS,
  ...under('skills', ['allowBundled', 'limits.*', 'entries.*.enabled', 'workshop.autonomous.mode']),
  ...under('memory', ['citations', 'search.enabled']),
  'browser.enabled',
  'browser.evaluateEnabled',
];

/** In `agents.defaults`, and in an agent's entry. */
export const AGENT_KEYS = [
  ...TOOLS,
  ...under('models.*', ['alias', 'codeMode', 'params.cacheRetention']),
  ...under('heartbeat', ['every', 'includeSystemPromptSection']),
  'name',
  'identity.name',
  'skills',
  'contextInjection',
  'contextTokens',
  'bootstrapPromptTruncationWarning',
  'userTimezone',
  'timeFormat',
  'thinkingDefault',
  'reasoningDefault',
  'params.cacheRetention',
  'subagents.delegationMode',
  'experimental.localModelLean',
  'embeddedAgent.executionContract',
  'memorySearch.enabled',
  'memory.search.enabled',
];

/** In a provider's list of models. */
export const MODEL_KEYS = [
  'name',
  'reasoning',
  'input',
  'contextWindow',
  'contextTokens',
  'maxTokens',
];

/** A variable that is left after filling is a credential, or is not set here. */
const isHarmless = (node: JsonNode): boolean =>
  !node.members &&
  !node.items &&
  !holdsVariable(node) &&
  (typeof node.value !== 'string' || redact(node.value) === node.value);

function pick(node: JsonNode, paths: readonly (readonly string[])[]): unknown {
  if (!node.members) {
    if (paths.every((path) => path.length > 0)) return undefined;
    return (
      node.items?.filter(isHarmless).map(plainValue) ?? (isHarmless(node) ? node.value : undefined)
    );
  }
  const members = [...node.members].flatMap(([key, member]) => {
    const below = paths.flatMap(([first, ...rest]) =>
      first === key || first === '*' ? [rest] : [],
    );
    const value = below.length > 0 ? pick(member, below) : undefined;
    return value === undefined ? [] : [[key, value] as const];
  });
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}

/** Only plain values and lists of them are taken, so no key brings others along. */
export function allowed(node: JsonNode | undefined, keys: readonly string[]): Plain {
  const paths = keys.map((key) => key.split('.'));
  return ((node?.members && pick(node, paths)) ?? {}) as Plain;
}

/** Objects merge key by key, and otherwise the later value wins. */
export function merged(...layers: readonly Plain[]): Plain {
  const members = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap(Object.entries<unknown>)) {
    const earlier = members.get(key);
    members.set(key, isObject(earlier) && isObject(value) ? merged(earlier, value) : value);
  }
  return Object.fromEntries(members);
}
