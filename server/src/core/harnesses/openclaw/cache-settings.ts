import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import type { CacheSetting, Caching } from '../../contract/caching';
import { agentValue, type AgentContext } from './config-choice';
import { listingOf, modelOf } from './model';

const RETENTIONS = ['none', 'short', 'long'] as const;
type Retention = (typeof RETENTIONS)[number];

const LIFETIMES: Readonly<Record<Retention, { minutes: number; words: string }>> = {
  none: { minutes: 0, words: 'no cache is asked for' },
  short: { minutes: 5, words: '5 minutes' },
  long: { minutes: 60, words: '1 hour' },
};
const BY_TTL = new Map<unknown, Retention>([
  ['5m', 'short'],
  ['1h', 'long'],
]);
const MINUTES: Readonly<Record<string, number>> = { ms: 1 / 60_000, s: 1 / 60, h: 60, d: 1440 };
const DURATION = /^(?:\d+(?:\.\d+)?\s*(?:ms|[smhd])?){1,4}$/i;
const USUAL_HEARTBEAT = '30m';
/** The lifetimes above are Anthropic's. Other providers set their own. */
const CLAUDE = /claude|anthropic/i;
const followsRetention = (model: string | undefined): boolean =>
  model === undefined || CLAUDE.test(model);

/** A number with no unit is minutes. */
const minutesIn = (duration: string): number =>
  [...duration.toLowerCase().matchAll(/([\d.]+)\s*(ms|[smhd])?/g)].reduce(
    (total, [, amount, unit = 'm']) => total + Number(amount) * (MINUTES[unit] ?? 1),
    0,
  );

/** Only a value of the expected form leaves the config. */
function durationOf(node: JsonNode | undefined): string | undefined {
  const text = stringOf(node)?.trim();
  return text && text.length < 20 && DURATION.test(text) ? text : undefined;
}

function heartbeatAdvice(
  minutes: number,
  retention: Retention,
  otherPrompt: string | undefined,
): string | undefined {
  const lifetime = LIFETIMES[retention];
  if (minutes === 0 || retention === 'none') return undefined;
  if (otherPrompt) {
    return retention === 'long'
      ? `${otherPrompt}, so it does not keep this one cached.`
      : undefined;
  }
  if (minutes < lifetime.minutes) return undefined;
  const remedy = retention === 'long' ? 'An interval' : 'cacheRetention "long" with an interval';
  return `The cache lasts ${lifetime.words}, so each heartbeat pays to write one that expires before the next. ${remedy} under an hour, such as "55m", keeps it warm.`;
}

function pruningAdvice(ttl: string | undefined, retention: Retention): string | undefined {
  const { minutes, words } = LIFETIMES[retention];
  return ttl && minutesIn(ttl) < minutes
    ? `Old tool results can be pruned after ${ttl}, which spoils a cached conversation that lasts ${words}. Make ttl as long as that.`
    : undefined;
}

/** Whether a request for Claude carries cache marks: always, only once a retention is set, or never. */
function marksOn({ config }: AgentContext, model = ''): 'always' | 'if-set' | 'never' {
  if (!CLAUDE.test(model)) return 'always';
  const { id, provider, listed } = listingOf(config.root, model);
  const api = stringOf(nodeAt(listed, 'api') ?? nodeAt(provider, 'api'));
  const isProxy = api?.startsWith('openai-');
  if (id === 'litellm') return isProxy === false ? 'always' : 'if-set';
  const isOpenRouter = /openrouter/.test(id + stringOf(nodeAt(provider, 'baseUrl')));
  return isProxy && !isOpenRouter ? 'never' : 'always';
}

/** The retention that takes effect, and how to show it. */
function retentionOf(
  context: AgentContext,
  model: string | undefined,
): { retention: Retention; node?: JsonNode; value: string; advice?: string } {
  const { config, agent } = context;
  const defaults = nodeAt(config.root, 'agents', 'defaults');
  const forModel = (owner: JsonNode | undefined) => nodeAt(owner, 'models', model ?? '');
  const param = (key: string): JsonNode | undefined =>
    [agent.entry, forModel(agent.entry), forModel(defaults), defaults]
      .map((owner) => nodeAt(owner, 'params', key))
      .find(Boolean);
  const [named, ttl] = [param('cacheRetention'), param('cacheControlTtl')];
  const valid = RETENTIONS.find((each) => each === named?.value);
  const set = valid ?? BY_TTL.get(ttl?.value);
  const node = named ?? ttl;
  const marks = marksOn(context, model);
  if (marks === 'never') {
    const advice =
      'No cache mark is sent to Claude through an OpenAI-compatible proxy, so cacheRetention has no effect, and nothing is cached unless the proxy adds marks. If the proxy allows it, set its api to "anthropic-messages".';
    const value = `${set ?? 'not set'} (no effect on this route)`;
    return { retention: 'none', node, value, advice };
  }
  // Only a plain word is repeated, as anything else may be a key in the wrong place.
  const word = /^(?:[a-z]{1,12}|\d{1,3}[a-z])$/i.exec(stringOf(named) ?? '')?.[0];
  const ignored =
    named && !valid
      ? `${word ? `"${word}"` : 'What is set'} is no value of cacheRetention, and is ignored. Use "none", "short" or "long".`
      : undefined;
  if (marks === 'if-set' && !set) {
    const unset =
      'Through LiteLLM nothing is cached until params.cacheRetention is set to "short" or "long".';
    const advice = [ignored, unset].filter(Boolean).join(' ');
    return { retention: 'none', node, value: 'not set (no cache is asked for)', advice };
  }
  const retention = set ?? 'short';
  const isKnown = followsRetention(model);
  const origin = valid ? '' : set ? ', by cacheControlTtl' : ', by default';
  const isOff = isKnown && retention === 'none';
  return {
    retention,
    node,
    value: retention + origin + (isKnown ? ` (${LIFETIMES[retention].words})` : ''),
    advice: isOff ? 'Every request pays for the whole prompt.' : ignored,
  };
}

/** Why a heartbeat does not read the conversation's cache. */
function heartbeatDifference(context: AgentContext, model: string | undefined): string | undefined {
  if (agentValue(context, 'heartbeat', 'lightContext')?.value === true)
    return 'With lightContext a heartbeat sends another prompt';
  const own = stringOf(agentValue(context, 'heartbeat', 'model'));
  return own && own !== model
    ? 'With heartbeat.model a heartbeat uses the cache of another model'
    : undefined;
}

/** The keys that decide whether a cache survives at all. */
export function cacheSettings(context: AgentContext): Pick<Caching, 'retention' | 'settings'> {
  const { config } = context;
  const setting = (...keys: string[]): JsonNode | undefined => agentValue(context, ...keys);
  const model = modelOf(context);
  const { retention, ...shown } = retentionOf(context, model);
  const isKnown = followsRetention(model);
  const [every, mode] = [setting('heartbeat', 'every'), setting('contextPruning', 'mode')];
  const interval = durationOf(every);
  const ttl = durationOf(setting('contextPruning', 'ttl'));
  const difference = heartbeatDifference(context, model);
  const isPruned = mode?.value === 'cache-ttl';
  const entry = (
    name: string,
    node: JsonNode | undefined,
    value: string,
    advice?: string,
  ): CacheSetting => ({
    name,
    value,
    advice,
    location: config.path === undefined ? undefined : node,
  });
  const settings = [
    entry('cacheRetention', shown.node, shown.value, shown.advice),
    entry(
      'heartbeat.every',
      every,
      interval ?? `${USUAL_HEARTBEAT}, by default (1h with an Anthropic subscription)`,
      isKnown
        ? heartbeatAdvice(minutesIn(interval ?? USUAL_HEARTBEAT), retention, difference)
        : undefined,
    ),
    entry(
      'contextPruning',
      mode,
      isPruned ? `cache-ttl${ttl ? `, after ${ttl}` : ''}` : mode ? 'off' : 'not set',
      isKnown && isPruned ? pruningAdvice(ttl, retention) : undefined,
    ),
  ];
  return { retention, settings };
}
