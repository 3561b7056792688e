import {
  fieldOf,
  inEnvelopes,
  openingParts,
  stringAt,
  toolSchemasOf,
} from '../../../analysis/captures/requests';
import type { Captured, Selector } from '../../../model/capture';
import { textOfParts } from '../../../toolkit/captured-parts';
import { folderIn, promptParts, tagOf, TITLES, type Part } from './parts';

function readRequest(body: unknown): Captured | undefined {
  const input = fieldOf(body, 'input');
  if (!Array.isArray(input)) return undefined;
  const opening = openingParts(body);
  // A body as Codex sends it ends with the user's words, whatever those look like.
  const isAsSent = fieldOf(body, 'client_metadata') !== undefined;
  const turn = isAsSent ? opening.findLast(({ role }) => role === 'user') : undefined;
  const all = opening.filter(({ message }) => !turn || message !== turn.message);
  const [first] = all;
  const hasBase = first && first.role !== 'user' && !TITLES.has(tagOf(first.text) ?? '');
  const rest = promptParts(all.slice(hasBase ? 1 : 0));
  if (rest.length === 0) return undefined;
  const parts: Part[] = hasBase ? [{ ...first, kind: 'base' }, ...rest] : rest;
  return {
    ...textOfParts(parts),
    format: 'OpenAI Responses request',
    model: stringAt(body, 'model'),
    toolSchemas: [body, ...(input as unknown[])].map(toolSchemasOf).find(Boolean),
    run: { workspace: folderIn(parts) },
  };
}

export const REQUEST: Selector = {
  key: 'codex request',
  read: (record) => inEnvelopes(record, readRequest),
};
