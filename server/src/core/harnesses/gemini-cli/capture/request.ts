// The two texts of a request that are the prompt. All else in it is the conversation.
import {
  inEnvelopes,
  openingParts,
  stringAt,
  toolSchemasOf,
} from '../../../analysis/captures/requests';
import type { Captured, Selector } from '../../../model/capture';
import { textOfParts } from '../../../toolkit/captured-parts';

const [OPENING, CLOSING] = ['<session_context>', '\n</session_context>'];
const FILE = /--- Context from: (.+) ---\n[^]*?\n--- End of Context from: \1 ---/;

/** The model's summary of the conversation, which ends the system instruction in later turns. */
const TOPIC = /\n\n\[Active Topic: [^\]\n]*\]$/;

function indexOutsideFiles(text: string, marker: string): number | undefined {
  for (const match of text.matchAll(new RegExp(`${FILE.source}|${marker}`, 'g'))) {
    if (match[1] === undefined) return match.index;
  }
  return undefined;
}

/** For a text in which the user's words may follow. */
function upToClosing(text: string): string | undefined {
  const end = indexOutsideFiles(text, CLOSING);
  return end === undefined ? undefined : text.slice(0, end + CLOSING.length);
}

function readRequest(body: unknown): Captured | undefined {
  const all = openingParts(body);
  const system = all.filter(({ role }) => role === 'system').map(({ text }) => text);
  // It is always the first part, so a later one that looks like it was pasted.
  const first = all.find(({ message }) => message === 0)?.text;
  if (system.length === 0 || !first?.startsWith(OPENING)) return undefined;
  const session = first.endsWith(CLOSING) ? first : upToClosing(first);
  if (session === undefined) return undefined;
  return {
    format: 'Gemini request',
    toolSchemas: toolSchemasOf(body),
    ...textOfParts([
      { role: 'system', text: system.join('\n').replace(TOPIC, '') },
      { role: 'user', message: 0, text: session },
    ]),
  };
}

export const REQUEST: Selector = {
  key: 'gemini-cli request',
  read(record) {
    const captured = inEnvelopes(record, readRequest);
    // The model is in the address, or in an envelope.
    return (
      captured && { ...captured, model: inEnvelopes(record, (each) => stringAt(each, 'model')) }
    );
  },
};

/** Plain text has both in one, or only the system instruction. */
export function textsOf(
  { parts, blocks }: Captured,
  boundary: string,
): { system: string; session?: string } {
  if (parts) return { system: parts[0]?.text ?? '', session: parts[1]?.text };
  const text = blocks.join('\n');
  const start = indexOutsideFiles(text, `(?<=^|\n)${OPENING}\n`);
  return {
    system: text.slice(0, start).replace(boundary, '').trimEnd().replace(TOPIC, ''),
    session: start === undefined ? undefined : upToClosing(text.slice(start)),
  };
}
