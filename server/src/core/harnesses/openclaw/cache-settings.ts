import type { CacheSetting, Caching } from '../../harness';
import { nodeAt, stringOf, type JsonNode } from '../../text/json';
import type { Agent } from './agents';
import type { ChosenConfig } from './config-choice';

const RETENTIONS = ['none', 'short', 'long'] as const;
type Retention = (typeof RETENTIONS)[number];

const LIFETIMES: Readonly<Record<Retention, { minutes: number; words: string }>> = {
  none: { minutes: 0, words: 'no cache is asked for' },
  short: { minutes: 5, words: '5 minutes' },
  long: { minutes: 60, words: '1 hour' },
};
const MINUTES: Readonly<Record<string, number>> = { ms: 1 / 60_000, s: 1 / 60, h: 60, d: 1440 };
const DURATION = /^(?:\d+(?:\.\d+)?\s*(?:ms|[smhd])?){1,4}$/i;
const USUAL_HEARTBEAT = '30m';
/** The lifetimes above are Anthropic's. Other providers set their own. */
const FOLLOWS_RETENTION = /claude|anthropic/i;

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
  isLight: boolean,
): string | undefined {
  const lifetime = LIFETIMES[retention];
  if (minutes === 0 || retention === 'none') return undefined;
  if (isLight) {
    return retention === 'long'
      ? 'With lightContext a heartbeat sends another prompt, so it does not keep this one cached.'
      : undefined;
  }
  if (minutes < lifetime.minutes) return undefined;
  const cure = retention === 'long' ? 'An interval' : 'cacheRetention "long" with an interval';
  return `The cache lasts ${lifetime.words}, so each heartbeat pays to write one that expires before the next. ${cure} under an hour, such as "55m", keeps it warm.`;
}

function pruningAdvice(ttl: string | undefined, retention: Retention): string | undefined {
  const { minutes, words } = LIFETIMES[retention];
  return ttl && minutesIn(ttl) < minutes
    ? `Old tool results can be pruned after ${ttl}, which spoils a cached conversation that lasts ${words}. Make ttl as long as that.`
    : undefined;
}

/** The keys that decide whether a cache survives at all. */
export function cacheSettings(
  config: ChosenConfig,
  agent: Agent,
): Pick<Caching, 'model' | 'retention' | 'settings'> {
  const defaults = nodeAt(config.root, 'agents', 'defaults');
  const setting = (...keys: string[]): JsonNode | undefined =>
    nodeAt(agent.entry, ...keys) ?? nodeAt(defaults, ...keys);
  const model = [agent.entry, defaults]
    .map((owner) => stringOf(nodeAt(owner, 'model', 'primary') ?? nodeAt(owner, 'model')))
    .find((name) => name && /^[\w.:/@-]{1,80}$/.test(name));
  const forModel = (owner: JsonNode | undefined) => nodeAt(owner, 'models', model ?? '');
  const retentionNode = [agent.entry, forModel(agent.entry), forModel(defaults), defaults]
    .map((owner) => nodeAt(owner, 'params', 'cacheRetention'))
    .find((node) => RETENTIONS.includes(node?.value as Retention));
  const retention = (retentionNode?.value ?? 'short') as Retention;
  const isKnown = model === undefined || FOLLOWS_RETENTION.test(model);

  const [every, mode] = [setting('heartbeat', 'every'), setting('contextPruning', 'mode')];
  const interval = durationOf(every);
  const ttl = durationOf(setting('contextPruning', 'ttl'));
  const isLight = setting('heartbeat', 'lightContext')?.value === true;
  const isPruned = mode?.value === 'cache-ttl';
  const entry = (
    name: string,
    node: JsonNode | undefined,
    value: string,
    advice?: string,
  ): CacheSetting => ({
    name,
    value,
    advice: isKnown ? advice : undefined,
    location: config.path === undefined ? undefined : node,
  });
  const settings = [
    entry(
      'cacheRetention',
      retentionNode,
      `${retention}${retentionNode ? '' : ', by default'}${isKnown ? ` (${LIFETIMES[retention].words})` : ''}`,
      retention === 'none' ? 'Every request pays for the whole prompt.' : undefined,
    ),
    entry(
      'heartbeat.every',
      every,
      interval ?? `${USUAL_HEARTBEAT}, by default (1h with an Anthropic subscription)`,
      heartbeatAdvice(minutesIn(interval ?? USUAL_HEARTBEAT), retention, isLight),
    ),
    entry(
      'contextPruning',
      mode,
      isPruned ? `cache-ttl${ttl ? `, after ${ttl}` : ''}` : mode ? 'off' : 'not set',
      isPruned ? pruningAdvice(ttl, retention) : undefined,
    ),
  ];
  return { model, retention, settings };
}
