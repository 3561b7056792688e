// The one provider of a recording: the user's by name and kind, at the stand-in's address.
import { nodeAt, stringOf } from '../../../base/syntax/json';
import { redact } from '../../../base/syntax/secrets';
import type { AgentContext } from '../config-choice';
import { listingOf, modelOf } from '../model';
import { allowed, MODEL_KEYS, type Plain } from './allowed';

export const STAND_IN = 'stand-in';
const [MESSAGES, CHAT] = ['anthropic-messages', 'openai-completions'];
const [RESPONSES, GEMINI] = ['openai-responses', 'google-generative-ai'];
/** The kinds of request that need only an address and a key. */
const APIS = [MESSAGES, CHAT, RESPONSES, GEMINI, 'ollama'];
/** OpenClaw knows these providers' models by itself. */
const CATALOGUED = new Map([
  ['anthropic', MESSAGES],
  ['openai', RESPONSES],
  ['google', GEMINI],
]);
/** These may sign in at an address of their own, or start a program, whatever `baseUrl` says. */
const SIGNS_IN = /copilot|bedrock|vertex|codex|foundry|azure|portal|-cli$/i;

export interface Provider {
  /** As `provider/model`. */
  readonly model: string;
  readonly caveat?: string;
  /** The value of `models.providers`. */
  at(url: string): Plain;
}

/** The config may name a model by its alias, or without its provider. */
function fullName({ config: { root }, agent }: AgentContext, name: string): string {
  const aliased = [agent.entry, nodeAt(root, 'agents', 'defaults')]
    .flatMap((owner) => [...(nodeAt(owner, 'models')?.members ?? [])])
    .find(([, entry]) => stringOf(nodeAt(entry, 'alias'))?.toLowerCase() === name.toLowerCase());
  const full = aliased?.[0] ?? name;
  if (full.includes('/')) return full;
  const listed = [...(nodeAt(root, 'models', 'providers')?.members?.keys() ?? [])]
    .map((id) => `${id}/${full}`)
    .find((each) => listingOf(root, each).listed);
  return listed ?? `${STAND_IN}/${full}`;
}

export function providerOf(context: AgentContext): Provider {
  const named = modelOf(context);
  const full = fullName(context, named && redact(named) === named ? named : 'model');
  const { id, provider, listed } = listingOf(context.config.root, full);
  const written = full.slice(id.length + 1);
  // A suffix names the stored sign-in to use, unless it is a date or part of a listed name.
  const name = listed ? written : written.replace(/(?<=.)@[^\d/][^/]*$/, '');
  const stated = stringOf(nodeAt(listed, 'api') ?? nodeAt(provider, 'api'));
  const usual = CATALOGUED.get(id) ?? (nodeAt(provider, 'baseUrl') && CHAT);
  const own = APIS.find((each) => each === (stated ?? usual));
  const isKept = own !== undefined && !SIGNS_IN.test(id);
  const api = own ?? (/claude/i.test(name) || !named ? MESSAGES : CHAT);
  const keptId = isKept ? id : STAND_IN;
  const models =
    !listed && CATALOGUED.has(keptId) ? [] : [{ id: name, name, ...allowed(listed, MODEL_KEYS) }];
  return {
    model: `${keptId}/${name}`,
    caveat: isKept
      ? undefined
      : `The recording names its provider "${STAND_IN}", as ${named ? 'yours cannot be pointed at this machine' : 'the config names no model'}. Text and tools that depend on the provider may differ.`,
    at: (baseUrl) => ({ [keptId]: { baseUrl, apiKey: STAND_IN, api, models } }),
  };
}
