// The first event of a conversation, alone or as the server's search returns it.
import type { Captured, Selector } from '../../../model/capture';
import { fieldOf, stringAt, timeAt } from '../../../analysis/captures/requests';

export const KIND = 'SystemPromptEvent';

function readEvent(event: unknown): Captured | undefined {
  const stable = stringAt(event, 'system_prompt', 'text');
  if (fieldOf(event, 'kind') !== KIND || stable === undefined) return undefined;
  const blocks = [stable, stringAt(event, 'dynamic_context', 'text') ?? ''] as const;
  return { format: KIND, blocks, time: timeAt(event, 'timestamp') };
}

export const EVENTS: Selector = {
  key: KIND,
  read: (record) => [fieldOf(record, 'items') ?? record].flat().map(readEvent).find(Boolean),
};
