// Newer models get several parts as one text, with only blank lines between them.
import { BUNDLED_NAMES } from '../skills/bundled';
import {
  FOLDER_LINE,
  KINDS,
  marksOf,
  OF_CONVERSATION,
  reminder,
  type Kind,
  type Reminder,
} from './parts';

const BLANK_LINE = '\n\n';
const BUNDLED_ENTRY = new RegExp(`^- (?:${BUNDLED_NAMES.join('|')})(?::|$)`, 'm');
const SUBAGENT_END = /\(Tools: .*\)$/;
const LATER_KINDS = KINDS.filter((kind) => !marksOf(kind).isUsers);

/** How many of the paragraphs up to the next part are its own. The rest may be the conversation's. */
function lengthOf(kind: Kind, paragraphs: readonly string[]): number {
  if (kind === 'style' || kind === 'servers') return paragraphs.length;
  if (kind === 'skills')
    return Math.max(2, paragraphs.findLastIndex((each) => BUNDLED_ENTRY.test(each)) + 1);
  // Advice follows the last entry.
  if (kind === 'subagents') return paragraphs.findLastIndex((each) => SUBAGENT_END.test(each)) + 2;
  return 1;
}

export function splitSystemMessage(text: string): Reminder[] {
  const all = text.split(BLANK_LINE);
  const leads = (kind: Kind) => (paragraph: string) => marksOf(kind).lead.test(paragraph);
  // A hook's output may come ahead of the environment, and ahead of the date.
  const stated = all.findIndex((each) => leads('environment')(each) && FOLDER_LINE.test(each));
  const rest = all.slice(Math.max(0, stated));
  const foreign = rest.findIndex((each) => OF_CONVERSATION.test(each));
  const date = rest.slice(foreign).findLast(leads('date'));
  const paragraphs = foreign === -1 ? rest : [...rest.slice(0, foreign), ...(date ? [date] : [])];

  // A style may hold any marker, so what precedes it is found from the start, and the rest from the end.
  const style = paragraphs.findIndex(leads('style'));
  const parts: Reminder[] = [];
  let end = paragraphs.length;
  for (const kind of LATER_KINDS.toReversed()) {
    const before = paragraphs.slice(0, end);
    const isEarly = KINDS.indexOf(kind) <= KINDS.indexOf('style');
    const start = isEarly ? before.findIndex(leads(kind)) : before.findLastIndex(leads(kind));
    if (start === -1 || (!isEarly && start <= style)) continue;
    const own = before.slice(start);
    parts.unshift(reminder(kind, own.slice(0, lengthOf(kind, own)).join(BLANK_LINE), true));
    end = start;
  }
  return parts;
}
