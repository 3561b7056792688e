import type { Section, TextSection } from '../../model';
import { linkTarget } from './admission';
import {
  builtin,
  closingTag,
  FIRST_MESSAGE,
  REMINDER_CLOSING,
  REMINDER_OPENING,
  standIn,
} from './builtins';
import type { Scope } from './candidates';
import type { Context } from './context';
import { documentOf } from './document';
import type { Entry } from './imports';
import { removedFrom, type Sent } from './input-files';
import { notesOf, type Instructions } from './load';

const LABELS: Readonly<Record<Scope, string>> = {
  Managed: standIn('managed label'),
  User: standIn('user label', 10),
  Project: standIn('project label', 10),
  Local: standIn('local label', 10),
};
const HOOK_PREFIX = standIn('hook label', 7);

/** A linked rule goes by its target's path; any other file by its own. */
const headingOf = ({ host }: Context, { path, top, importer }: Entry): string =>
  `Contents of ${(top.kind === 'rule' && !importer && linkTarget(host, top.base, path)) || path}`;

function describe(context: Context, entry: Entry) {
  const { path, source, links } = entry;
  const [notes, causes] = [notesOf(context, entry), removedFrom(source)];
  return { kind: 'file', path, source, links, notes, causes } as const;
}

function managedText({ settings: { managedText }, invocation }: Context): TextSection[] {
  const text = managedText?.value.trim();
  if (!managedText || !text || invocation.disabledBy) return [];
  const place = { zone: 'stable', message: FIRST_MESSAGE, origin: managedText.origin } as const;
  return [{ kind: 'text', title: 'claudeMd', ...place, opening: '', text, closing: '' }];
}

/** The block that holds the instruction files in the first user message. */
export function startBlock(context: Context, { atStart }: Instructions): (Section | Sent)[] {
  const entries = [
    ...managedText(context),
    ...atStart.map((entry): Sent => ({
      ...describe(context, entry),
      zone: 'stable',
      message: FIRST_MESSAGE,
      opening: `${headingOf(context, entry)} (${LABELS[entry.top.scope]}):\n\n`,
      body: documentOf(entry.source).trimmed,
      closing: '',
    })),
  ];
  if (entries.length === 0) return [];
  const preamble = { message: FIRST_MESSAGE, opening: REMINDER_OPENING };
  return [builtin('stable', 'Preamble', 40, preamble), ...entries, closingTag('stable')];
}

/** What follows each tool result. These are not trimmed, and AGENTS.md has a message of its own. */
export const laterBlocks = (context: Context, { onRead }: Instructions): Sent[] =>
  onRead.flatMap(({ read, entries }) =>
    entries.map((entry, index): Sent => {
      const isAgents = entry.top.kind === 'agents';
      const isFirst = index === 0 || isAgents !== (entries[index - 1]?.top.kind === 'agents');
      const lead = isAgents ? (isFirst ? `${HOOK_PREFIX} ` : '') : REMINDER_OPENING;
      return {
        ...describe(context, entry),
        zone: 'volatile',
        message: `${isAgents ? 'system' : 'user'} message after reading ${context.shown(read)}`,
        joiner: isFirst ? undefined : '\n',
        opening: `${lead}${headingOf(context, entry)}:\n\n`,
        body: documentOf(entry.source).body,
        closing: isAgents ? '' : REMINDER_CLOSING,
      };
    }),
  );
