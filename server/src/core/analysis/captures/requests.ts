// The bodies of requests to the providers' APIs, which any harness may have sent.
import type { Captured, RequestPart, Selector } from '../../model/capture';

/** Where logs and proxies keep a body inside a record of their own. */
const ENVELOPES = ['request', 'body', 'payload'];
const MAX_ENVELOPES = 2;

export const fieldOf = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((parent, key) => (parent as Record<string, unknown> | null)?.[key], value);

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const field = fieldOf(value, ...keys);
  return typeof field === 'string' ? field : undefined;
}

export const timeAt = (value: unknown, key: string): number | undefined =>
  Date.parse(stringAt(value, key) ?? '') || undefined;

interface CapturedBlock {
  readonly text: string;
  readonly isCached: boolean;
}

function blocksOf(content: unknown): CapturedBlock[] {
  if (typeof content === 'string') return content ? [{ text: content, isCached: false }] : [];
  return (Array.isArray(content) ? content : []).flatMap((part: unknown) => {
    const text = stringAt(part, 'text');
    return text === undefined ? [] : { text, isCached: Boolean(fieldOf(part, 'cache_control')) };
  });
}

/** Only those that open the list: a later one belongs to the conversation. */
function systemMessages(messages: unknown): CapturedBlock[] {
  const list: unknown[] = Array.isArray(messages) ? messages : [];
  const end = list.findIndex((each) => !/^(system|developer)$/.test(stringAt(each, 'role') ?? ''));
  return list
    .slice(0, end === -1 ? undefined : end)
    .flatMap((message) => blocksOf(fieldOf(message, 'content')));
}

/** The split follows the last cache marker. Without one, two blocks are still the two zones. */
function capturedFrom(format: string, blocks: readonly CapturedBlock[]): Captured | undefined {
  if (blocks.length === 0) return undefined;
  const texts = blocks.map(({ text }) => text);
  const marked = blocks.slice(0, -1).findLastIndex(({ isCached }) => isCached) + 1;
  const split = blocks.length === 2 ? 1 : marked;
  if (split === 0) return { format, blocks: [texts.join('\n')] };
  return { format, blocks: [texts.slice(0, split).join('\n'), texts.slice(split).join('\n')] };
}

/** The first answer that `read` gives for a record, or for a body that a log or a proxy wrapped in it. */
export function inEnvelopes<Result>(
  record: unknown,
  read: (body: unknown) => Result | undefined,
  depth = 0,
): Result | undefined {
  if (typeof record !== 'object' || depth > MAX_ENVELOPES) return undefined;
  return (
    read(record) ??
    ENVELOPES.map((key) => inEnvelopes(fieldOf(record, key), read, depth + 1)).find(Boolean)
  );
}

const systemOf = (body: unknown): CapturedBlock[] =>
  [['system'], ['instructions'], ['systemInstruction', 'parts']].flatMap((keys) =>
    blocksOf(fieldOf(body, ...keys)),
  );

/**
 * Each text that a request has ahead of the model's first answer. The user's first words are among
 * them, so a harness must keep only those that it knows by its own markers.
 */
export function openingParts(body: unknown): RequestPart[] {
  const list =
    ['messages', 'input', 'contents'].map((key) => fieldOf(body, key)).find(Array.isArray) ?? [];
  const end = list.findIndex((each) => /^(assistant|model)$/.test(stringAt(each, 'role') ?? ''));
  return [
    ...systemOf(body).map(({ text }) => ({ role: 'system', text })),
    ...list.slice(0, end === -1 ? undefined : end).flatMap((each, message) =>
      blocksOf(fieldOf(each, 'content') ?? fieldOf(each, 'parts')).map(({ text }) => ({
        role: stringAt(each, 'role') ?? 'user',
        message,
        text,
      })),
    ),
  ];
}

export function toolSchemasOf(body: unknown): string | undefined {
  const tools = fieldOf(body, 'tools');
  return Array.isArray(tools) ? JSON.stringify(tools) : undefined;
}

function readRequest(body: unknown): Captured | undefined {
  const captured =
    capturedFrom('Anthropic request', blocksOf(fieldOf(body, 'system'))) ??
    capturedFrom('Gemini request', blocksOf(fieldOf(body, 'systemInstruction', 'parts'))) ??
    capturedFrom('OpenAI chat request', systemMessages(fieldOf(body, 'messages'))) ??
    capturedFrom('OpenAI Responses request', [
      ...blocksOf(fieldOf(body, 'instructions')),
      ...systemMessages(fieldOf(body, 'input')),
    ]);
  return (
    captured && { ...captured, model: stringAt(body, 'model'), toolSchemas: toolSchemasOf(body) }
  );
}

export const REQUESTS: Selector = {
  key: 'requests',
  read: (record) => inEnvelopes(record, readRequest),
};
