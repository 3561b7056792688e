// A prompt that was saved as one text has only its markers to say where a part ends.
import { CLOSING, OPENING } from '../wrapper';
import { ENVIRONMENT_TAG, kindOf, TITLES, type Part } from './parts';

const TAGS = [...TITLES.keys()].filter((tag) => tag !== ENVIRONMENT_TAG);
const FIRST_TAG = new RegExp(`^<(${TAGS.join('|')})>`, 'm');
const ENVIRONMENT = new RegExp(`^<${ENVIRONMENT_TAG}>`, 'm');

/** Each stretch from a tag that starts a line to its closing tag, until one is left open. */
function taggedIn(text: string): string[] {
  const opening = /^<([\w ]+)>/gm;
  const found: string[] = [];
  for (let match; (match = opening.exec(text));) {
    const closing = `</${match[1]}>`;
    const at = text.indexOf(closing, match.index);
    if (at === -1) break;
    opening.lastIndex = at + closing.length;
    found.push(text.slice(match.index, opening.lastIndex));
  }
  return found;
}

const part = (role: string, text: string): Part => ({ role, text, kind: kindOf({ role, text }) });

/** Where Codex's user-role text starts, and its parts. What follows them is the conversation. */
function contextIn(text: string): { start: number; parts: Part[] } {
  const [opening, environment] = [text.search(OPENING), text.search(ENVIRONMENT)];
  const closing = text.lastIndexOf(CLOSING);
  const hasFiles =
    opening !== -1 && closing > opening && !(environment >= 0 && environment < opening);
  const end = hasFiles ? closing + CLOSING.length : 0;
  const after = text.slice(end).search(ENVIRONMENT);
  const texts = [
    hasFiles && text.slice(opening, end),
    after !== -1 && taggedIn(text.slice(end + after))[0],
  ];
  const environmentStart = environment === -1 ? text.length : environment;
  return {
    start: hasFiles ? opening : environmentStart,
    parts: texts.flatMap((each) => (each ? part('user', each) : [])),
  };
}

/** None when it has no marker. `developer` is today's `developer_instructions`, which has none. */
export function partsOfText(text: string, developer = ''): Part[] {
  const context = contextIn(text);
  const leading = text.slice(0, context.start);
  const firstTag = leading.search(FIRST_TAG);
  const baseEnd = firstTag === -1 ? leading.length : firstTag;
  const tagged = taggedIn(leading.slice(baseEnd)).map((each) => part('developer', each));
  if (tagged.length + context.parts.length === 0) return [];
  const head = leading.slice(0, baseEnd).replace(/\n\n?$/, '');
  const hasDeveloper = developer !== '' && head.endsWith(developer);
  const base = hasDeveloper ? head.slice(0, -developer.length).replace(/\n\n?$/, '') : head;
  const unmarked: Part[] = [
    { role: 'developer', text: base, kind: 'base' },
    { role: 'developer', text: hasDeveloper ? developer : '', kind: 'developer' },
  ];
  return [...unmarked.filter((each) => each.text), ...tagged, ...context.parts];
}
