// Codex's log of a conversation. The prompt is what it holds ahead of the first turn's settings.
import { firstRecords } from '../../../analysis/captures/json-lines';
import {
  fieldOf,
  openingParts,
  stringAt,
  timeAt,
  toolSchemasOf,
} from '../../../analysis/captures/requests';
import type { OpenFile } from '../../../base/files/host';
import type { Captured, Usage } from '../../../model/capture';
import { textOfParts } from '../../../toolkit/captured-parts';
import { promptParts, type LabelledPart, type Part } from './parts';

const BASE_LABEL = 'model.base_instructions';
const CONVERSATION_LABEL = /^(user|hooks)\./;
const TURN_END = /^(task_complete|turn_aborted)$/;

/** What the first record says of the conversation. Nothing for another kind of file. */
export const metaOf = (record: unknown): unknown =>
  stringAt(record, 'type') === 'session_meta' ? fieldOf(record, 'payload') : undefined;

function labelledParts(items: readonly unknown[]): LabelledPart[] {
  const parts = openingParts({ input: items });
  return parts.map((part, index) => {
    const { message = 0 } = part;
    const place = index - parts.findIndex((each) => each.message === message);
    const labels = ['internal_chat_message_metadata_passthrough', 'content_item_kinds'];
    return { ...part, label: stringAt(items[message], ...labels, String(place)) };
  });
}

/** For some models it is a message like the others, and for the rest only the first record has it. */
function baseOf(meta: unknown, parts: readonly LabelledPart[]): Part | undefined {
  const logged = stringAt(meta, 'base_instructions', 'text');
  const sent = parts.find(({ label, text }) => label === BASE_LABEL || text === logged)?.text;
  const isCustom = stringAt(meta, 'base_instructions', 'provenance', 'type') === 'custom';
  const text = sent ?? logged;
  if (!text) return undefined;
  const kind = sent === undefined ? 'logged-base' : 'base';
  return { role: 'developer', text, kind: isCustom ? 'custom-base' : kind };
}

/** That of the first request, if it was answered. */
function usageIn(records: Iterable<unknown>): Usage | undefined {
  for (const record of records) {
    const payload = fieldOf(record, 'payload');
    if (TURN_END.test(stringAt(payload, 'type') ?? '')) break;
    const usage = fieldOf(payload, 'usage') ?? fieldOf(payload, 'info', 'last_token_usage');
    const promptTokens = fieldOf(usage, 'input_tokens');
    if (typeof promptTokens !== 'number' || promptTokens <= 0) continue;
    return { promptTokens, cachedTokens: Number(fieldOf(usage, 'cached_input_tokens')) || 0 };
  }
  return undefined;
}

/** Nothing until the prompt is written in full. */
export function readRollout(file: OpenFile): Captured | undefined {
  const records = firstRecords(file);
  const next = (): unknown => records.next().value;
  const first = next();
  const meta = metaOf(first);
  if (!meta) return undefined;
  const items: unknown[] = [];
  let record = next();
  for (; stringAt(record, 'type') !== 'turn_context'; record = next()) {
    if (record === undefined) return undefined;
    if (stringAt(record, 'type') === 'response_item') items.push(fieldOf(record, 'payload'));
  }
  const all = labelledParts(items).filter(({ label = '' }) => !CONVERSATION_LABEL.test(label));
  const base = baseOf(meta, all);
  const baseAt = all.findIndex(({ text }) => text === base?.text);
  const rest = promptParts(all.filter((_, index) => index !== baseAt));
  if (rest.length === 0) return undefined;
  return {
    ...textOfParts(base ? [base, ...rest] : rest),
    format: 'rollout',
    time: timeAt(meta, 'timestamp') ?? timeAt(first, 'timestamp'),
    version: stringAt(meta, 'cli_version'),
    model: stringAt(record, 'payload', 'model'),
    toolSchemas: items.map(toolSchemasOf).find(Boolean),
    usage: usageIn(records),
    run: { workspace: stringAt(meta, 'cwd') },
  };
}
