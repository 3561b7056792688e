// The parts of Claude Code's prompt, their markers, and where each goes in a request.
import type { Section } from '../../../model/assembly';
import type { RequestPart } from '../../../model/capture';
import { FIRST_MESSAGE, REMINDER_CLOSING, REMINDER_OPENING, SYSTEM_MESSAGE } from '../builtins';

interface Marks {
  readonly title: string;
  /** Its `attachment.type` in a transcript. */
  readonly attachment: string;
  /** How its text starts. */
  readonly lead: RegExp;
  /** True for one that is in the user's message whatever the model. */
  readonly isUsers?: boolean;
}

/** In the order of a request that has them all in the first user message. */
const MARKS = {
  environment: { title: 'Environment', attachment: 'environment', lead: /^# Environment\n/ },
  model: { title: 'Model', attachment: 'model', lead: /^You are powered by / },
  style: {
    title: 'Output style',
    attachment: 'output_style_instructions',
    lead: /^# Output Style: /,
  },
  language: { title: 'Language', attachment: 'language', lead: /^# Language\nAlways respond / },
  tools: {
    title: 'Deferred tools',
    attachment: 'deferred_tools_delta',
    lead: /^.* deferred tools .*ToolSearch/,
  },
  subagents: {
    title: 'About subagents',
    attachment: 'agent_listing_delta',
    lead: /^.*\bagent types\b.*:\n- /,
  },
  servers: {
    title: 'MCP servers',
    attachment: 'mcp_instructions_delta',
    lead: /^# MCP Server Instructions/,
  },
  skills: { title: 'About skills', attachment: 'skill_listing', lead: /^.*\bSkill tool:(?:\n|$)/ },
  tokens: { title: 'Tokens left', attachment: 'total_tokens_reminder', lead: /^<total_tokens>/ },
  styleReminder: {
    title: 'Output style reminder',
    attachment: 'output_style',
    lead: /^.+ output style is active\./,
  },
  instructions: {
    title: 'Preamble',
    attachment: 'instructions',
    lead: /^(?:Codebase and user |.+\n\nContents of .+ \(.+\):\n)/,
    isUsers: true,
  },
  memory: {
    title: 'Auto-memory',
    attachment: 'instructions',
    lead: /^.+\n\nContents of .+MEMORY\.md \(.*memory.*\):\n/,
    isUsers: true,
  },
  context: {
    title: 'Git status',
    attachment: 'session_context',
    lead: /^.+:\n# [a-z]+[A-Z]\w*\n/,
    isUsers: true,
  },
  guide: {
    title: 'Memory guide',
    attachment: 'context_sections',
    lead: /^# (?:auto m|M)emory\n/,
    isUsers: true,
  },
  date: { title: 'Date', attachment: 'date', lead: /^Today's date is / },
  attribution: {
    title: 'Commit attribution',
    attachment: 'remote_session_change',
    lead: /^Attribution for /,
    isUsers: true,
  },
} satisfies Record<string, Marks>;

export type Kind = keyof typeof MARKS;
export const KINDS = Object.keys(MARKS) as Kind[];
export const marksOf = (kind: Kind): Marks => MARKS[kind];

export interface SentFile {
  readonly path: string;
  readonly content: string;
}

/** One of the texts around the user's first words, without the tags of a reminder. */
export interface Reminder extends RequestPart {
  readonly kind: Kind;
  /** What a transcript says is in it. A request leaves that to its markers. */
  readonly files?: readonly SentFile[];
  readonly names?: readonly string[];
  readonly builtInNames?: readonly string[];
}

export interface SystemPart extends RequestPart {
  readonly kind: 'version' | 'identity' | 'prompt' | 'replacement' | 'appended';
}

export type Part = Reminder | SystemPart;

export const isReminder = (part: Part): part is Reminder => part.kind in MARKS;

/** How the output of a hook, and a file that the user attached, begin. */
export const OF_CONVERSATION =
  /^(?:(?:Setup|[A-Z][a-z]+[A-Z]\w+)(?::\S+)? hook \w|(?:Called|Result of calling) the \w+ tool)/;

export function kindOf(text: string): Kind | undefined {
  if (OF_CONVERSATION.test(text)) return undefined;
  // The instructions have the loosest marker.
  const kinds = KINDS.filter((kind) => MARKS[kind].lead.test(text));
  return kinds.find((kind) => kind !== 'instructions') ?? kinds[0];
}

/** The text inside a reminder's tags. */
export function unwrapped(block: string): string | undefined {
  const text = block.trimEnd();
  return text.startsWith(REMINDER_OPENING) && text.endsWith(REMINDER_CLOSING)
    ? text.slice(REMINDER_OPENING.length, -REMINDER_CLOSING.length)
    : undefined;
}

/** `hasSystemMessage` is whether the model gets one after the user's. */
export function reminder(kind: Kind, text: string, hasSystemMessage: boolean): Reminder {
  const isLater = hasSystemMessage && !marksOf(kind).isUsers;
  return { kind, text, role: isLater ? 'system' : 'user', message: Number(isLater) };
}

export function placeOf({ kind, role }: Reminder): Pick<Section, 'zone' | 'message'> {
  if (role === 'system') return SYSTEM_MESSAGE;
  return KINDS.indexOf(kind) < KINDS.indexOf('memory')
    ? FIRST_MESSAGE.stable
    : FIRST_MESSAGE.volatile;
}

export const inRequestOrder = (parts: readonly Reminder[]): Reminder[] =>
  parts.toSorted(
    (a, b) => (a.message ?? 0) - (b.message ?? 0) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );

export const findPart = <Found extends Part>(
  parts: readonly Found[],
  wanted: Found['kind'],
): Found | undefined => parts.find(({ kind }) => kind === wanted);

export const FOLDER_LINE = /^ - Primary working directory: (.+)/m;

/** The working folder, as the prompt names it. */
export const folderIn = (parts: readonly Part[]): string | undefined =>
  FOLDER_LINE.exec(findPart(parts, 'environment')?.text ?? '')?.[1];

export const styleIn = (parts: readonly Part[]): string | undefined =>
  /^# Output Style: (.*)/.exec(findPart(parts, 'style')?.text ?? '')?.[1];
