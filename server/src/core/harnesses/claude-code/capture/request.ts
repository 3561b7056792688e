// The prompt in a request's body, or in a text that was made of one.
import {
  inEnvelopes,
  openingParts,
  stringAt,
  toolSchemasOf,
} from '../../../analysis/captures/requests';
import type { Captured, RequestPart, Selector } from '../../../model/capture';
import { textOfParts } from '../../../toolkit/captured-parts';
import { REMINDER_CLOSING } from '../builtins';
import {
  findPart,
  FOLDER_LINE,
  folderIn,
  kindOf,
  reminder,
  unwrapped,
  type Part,
  type Reminder,
} from './parts';
import { splitSystemMessage } from './system-message';
import { systemParts, VERSION_LINE } from './system-prompt';

const FIRST_REMINDER = /^(?:<system-reminder>$|# Environment\n.*\n - Primary working directory)/m;
const SYSTEM_MESSAGE_START = /^# Environment$/m;
const BETWEEN_REMINDERS = /(?<=\n<\/system-reminder>)\n+(?=<system-reminder>\n)/;

/** Each kind comes once, and nothing of the prompt follows the user's words. */
function knownIn(blocks: readonly string[]): Reminder[] {
  const parts: Reminder[] = [];
  for (const block of blocks) {
    const text = unwrapped(block);
    if (text === undefined) break;
    const kind = kindOf(text);
    if (kind && !findPart(parts, kind)) parts.push(reminder(kind, text, false));
    if (kind === 'attribution') break;
  }
  return parts;
}

/** The user's words are last, whatever they look like, and a line end follows the reminder before them. */
function aheadOfWords(blocks: readonly string[]): readonly string[] {
  const last = blocks.slice(0, -1).findIndex((each) => each.endsWith(`${REMINDER_CLOSING}\n`));
  return blocks.slice(0, last === -1 ? -1 : last + 1);
}

/** `paragraphs` are those of the system prompt, where a transcript has them. */
export function partsOfRequest(body: unknown, paragraphs?: readonly string[]): Part[] {
  const all = openingParts(body);
  const textsOf = (isWanted: (part: RequestPart) => boolean): string[] =>
    all.filter(isWanted).map(({ text }) => text);
  const system = textsOf(({ message }) => message === undefined);
  // An attached file comes in a message of its own, ahead of the prompt's.
  const next = all.find(({ role, message }) => message !== undefined && role !== 'user')?.message;
  const first = textsOf(({ message = Infinity }) => message < (next ?? Infinity));
  const later = splitSystemMessage(
    textsOf(({ role, message }) => role === 'system' && message === (next ?? -1)).join('\n\n'),
  );
  const isStamped = VERSION_LINE.test(system[0] ?? '');
  // A body that was trimmed by hand may have no words left.
  const isTrimmed = first.length === 1 && later.length === 0 && !isStamped;
  const reminders = [...knownIn(isTrimmed ? first : aheadOfWords(first)), ...later];
  return reminders.length > 0 ? [...systemParts(system, reminders, paragraphs), ...reminders] : [];
}

/** None when it has no marker. */
export function partsOfText(text: string): Part[] {
  const start = text.search(FIRST_REMINDER);
  if (start === -1) return [];
  const rest = text.slice(start);
  const blocks = rest.split(BETWEEN_REMINDERS);
  const last = blocks.pop() ?? '';
  const isLater = ({ index }: RegExpExecArray): boolean =>
    FOLDER_LINE.test(last.slice(index)) && !unwrapped(last);
  const starts = [...last.matchAll(new RegExp(SYSTEM_MESSAGE_START, 'gm'))].filter(isLater);
  const end = starts.at(-1)?.index ?? last.length;
  const closing = last.lastIndexOf(REMINDER_CLOSING, end) + REMINDER_CLOSING.length;
  const reminders = [
    ...knownIn([...blocks, last.slice(0, closing)]),
    ...splitSystemMessage(last.slice(end)),
  ];
  const head = text.slice(0, start).trimEnd();
  const system = /^(x-anthropic.*)\n\n?(.+)\n\n?([^]+)/.exec(head)?.slice(1) ?? [head];
  return reminders.length > 0 ? [...systemParts(system, reminders), ...reminders] : [];
}

function readRequest(body: unknown): Captured | undefined {
  const parts = partsOfRequest(body);
  if (parts.length === 0) return undefined;
  const stamp = findPart(parts, 'version')?.text ?? '';
  return {
    ...textOfParts(parts),
    format: 'Anthropic request',
    version: /cc_version=(\d+\.\d+\.\d+)/.exec(stamp)?.[1],
    model: stringAt(body, 'model'),
    toolSchemas: toolSchemasOf(body),
    run: {
      workspace: folderIn(parts),
      session: stamp.includes('cc_is_subagent=true') ? 'subagent' : 'main',
    },
  };
}

export const REQUEST: Selector = {
  key: 'claude-code request',
  read: (record) => inEnvelopes(record, readRequest),
};
