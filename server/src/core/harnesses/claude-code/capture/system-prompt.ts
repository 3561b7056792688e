// Tells Claude Code's system prompt from text that an argument put in its place or after it.
import type { Section } from '../../../model/assembly';
import { bodyText } from '../../../model/render';
import { capturedSection, headedSections, sentFile } from '../../../toolkit/captured-parts';
import { textSection } from '../../../toolkit/sections';
import type { LaunchContext } from '../launch';
import { findPart, type Reminder, type SystemPart } from './parts';

export const VERSION_LINE = /^x-anthropic-billing-header:/;
/** A headless run names itself so only when text is appended. */
const APPENDING_IDENTITY = /running within the Claude Agent SDK/;
const BLANK_LINE = '\n\n';

const part = (kind: SystemPart['kind'], text: string | undefined): SystemPart[] =>
  text ? [{ role: 'system', kind, text }] : [];

/** The built-in prompt opens with a line end, has many paragraphs, and brings the git status with it. */
function isReplaced(prompt: string, reminders: readonly Reminder[], paragraphs?: number): boolean {
  if (prompt.startsWith('\n')) return false;
  if (paragraphs !== undefined) return paragraphs === 1;
  const isRepository = findPart(reminders, 'environment')?.text.includes('git repository: true');
  return Boolean(isRepository) && !findPart(reminders, 'context');
}

export function systemParts(
  blocks: readonly string[],
  reminders: readonly Reminder[],
  paragraphs?: readonly string[],
): SystemPart[] {
  const rest = [...blocks];
  const version = VERSION_LINE.test(rest[0] ?? '') ? rest.shift() : undefined;
  const identity = rest.length > 1 && !rest[0]?.includes('\n') ? rest.shift() : undefined;
  const whole = rest.join(BLANK_LINE);
  const last = paragraphs && paragraphs.length > 1 ? paragraphs.at(-1) : undefined;
  const appended =
    last && APPENDING_IDENTITY.test(identity ?? '') && whole.endsWith(last) ? last : '';
  const prompt = appended ? whole.slice(0, -appended.length - BLANK_LINE.length) : whole;
  const count = paragraphs && paragraphs.length - (appended ? 1 : 0);
  const isCustom = /\bClaude\b/.test(identity ?? '') && isReplaced(prompt, reminders, count);
  return [
    ...part('version', version),
    ...part('identity', identity),
    ...part(isCustom ? 'replacement' : 'prompt', prompt),
    ...part('appended', appended),
  ];
}

const textIn = (section: Section | undefined): string =>
  section && section.kind !== 'builtin' ? bodyText(section) : '';

/** Today's sections for the prompt and for what is appended to it. */
function suppliedToday({ replacement, appended }: LaunchContext, today: readonly Section[]) {
  const own = today.filter(({ kind }) => kind !== 'builtin');
  const added = appended && (own.length > 1 || !replacement) ? own.at(-1) : undefined;
  return { base: replacement && own[0] !== added ? own[0] : undefined, added };
}

/** Where the capture cannot tell whose a text is, today's arguments are believed. */
export function withArguments(
  context: LaunchContext,
  today: readonly Section[],
  parts: readonly SystemPart[],
): SystemPart[] {
  const { base, added } = suppliedToday(context, today);
  const isAppending = APPENDING_IDENTITY.test(findPart(parts, 'identity')?.text ?? '');
  return parts.flatMap((each) => {
    const { kind, text } = each;
    if (kind !== 'prompt' && kind !== 'replacement') return each;
    const ending = BLANK_LINE + textIn(added);
    const guess = isAppending ? text.lastIndexOf(BLANK_LINE) : -1;
    const at = added && text.endsWith(ending) ? text.length - ending.length : guess;
    const end = at === -1 || findPart(parts, 'appended') ? text.length : at;
    const isCustom = base && !text.startsWith('\n');
    return [
      ...part(isCustom ? 'replacement' : kind, text.slice(0, end)),
      ...part('appended', text.slice(end + BLANK_LINE.length)),
    ];
  });
}

function builtinOf({ kind, text }: SystemPart): Section[] {
  if (kind === 'prompt') return headedSections('stable', 'System prompt', text);
  return [capturedSection('stable', kind === 'version' ? 'Version' : 'Identity', text)];
}

/**
 * `today` is the plain system prompt. A transcript lacks the line with the version, so that is left
 * out. Unless `isWhole`, the identity was sent and may not be logged yet.
 */
export function systemToday(
  today: readonly Section[],
  parts: readonly SystemPart[],
  isWhole: boolean,
): Section[] {
  const kinds: Record<string, SystemPart['kind']> = {
    Version: 'version',
    Identity: 'identity',
    'System prompt': 'prompt',
  };
  return today.flatMap((section) => {
    const kind = section.kind === 'builtin' ? kinds[section.title] : undefined;
    const sent = kind && findPart(parts, kind);
    if (sent) return builtinOf(sent);
    return kind === 'version' || (kind === 'identity' && isWhole) ? [] : section;
  });
}

export function systemAsSent(
  context: LaunchContext,
  today: readonly Section[],
  parts: readonly SystemPart[],
): Section[] {
  const { base, added } = suppliedToday(context, today);
  return parts.flatMap((each) => {
    const { kind, text } = each;
    if (kind !== 'replacement' && kind !== 'appended') return builtinOf(each);
    const now = kind === 'appended' ? added : base;
    if (now?.kind === 'file') return sentFile('stable', now.path, text);
    const title = kind === 'appended' ? 'Appended system prompt' : 'System prompt';
    return now?.kind === 'text' ? { ...now, text } : textSection('stable', title, text);
  });
}

/** Whether that run was given such text and today's is not, or the reverse. */
export function hadOtherArguments(context: LaunchContext, parts: readonly SystemPart[]): boolean {
  return (
    !findPart(parts, 'replacement') !== !context.replacement ||
    !findPart(parts, 'appended') !== !context.appended
  );
}
