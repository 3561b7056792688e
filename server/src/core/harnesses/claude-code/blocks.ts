// The wrappers around instruction files, at the start and after a tool result.
import { memoize } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import { generated, slice, textOf, type Traced } from '../../base/text/traced';
import type { FileSection } from '../../model/assembly';
import { filePart, joinParts, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection, textSection, type Placement } from '../../toolkit/sections';
import { linkTarget } from './admission';
import { closingTag, FIRST_MESSAGE, REMINDER_CLOSING, REMINDER_OPENING, standIn } from './builtins';
import type { Scope } from './candidates';
import { documentOf, removedFrom } from './document';
import type { LoadedFile } from './imports';
import type { LaunchContext } from './launch';
import { useOf, type Instructions } from './load';

const LABELS: Readonly<Record<Scope, string>> = {
  managed: standIn('managed label'),
  user: standIn('user label', 10),
  project: standIn('project label', 10),
  local: standIn('local label', 10),
};
const HOOK_PREFIX = standIn('hook label', 7);

export const HEADING_NOTE = `${standIn('note on a heading', 13)} `;
export const LIKE_A_HEADING = /^(?:<[a-z]+>|[^\p{L}\r\n])*contents[^\p{L}\r\n]*of/gimu;

/** A line that could pass for the heading of another file gets a note ahead of it. */
const bodyAtStart = memoize((source: SourceText): Traced => {
  const { trimmed } = documentOf(source);
  const starts = Array.from(textOf(trimmed).matchAll(LIKE_A_HEADING), ({ index }) => index);
  if (starts.length === 0) return trimmed;
  return [0, ...starts].flatMap((start, index) => [
    ...generated(index > 0 ? HEADING_NOTE : ''),
    ...slice(trimmed, start, starts[index]),
  ]);
});

/** A linked rule goes by its target's path; any other file by its own. */
const headingOf = ({ host }: LaunchContext, { path, top, importer }: LoadedFile): string =>
  `Contents of ${(top.kind === 'rule' && !importer && linkTarget(host, top.base, path)) || path}`;

function partOf(
  context: LaunchContext,
  loaded: LoadedFile,
  place: Placement,
  body: Traced,
  details: Partial<FileSection>,
): PromptFragment {
  const use = { ...useOf(context, loaded), causes: removedFrom(loaded.source) };
  return filePart(place, use, body, details);
}

/** The block that holds the instruction files in the first user message. */
export function startBlock(
  context: LaunchContext,
  { atStart }: Instructions,
): PromptFragment | undefined {
  const place = FIRST_MESSAGE.stable;
  const { value, origin } = context.settings.managedText ?? {};
  const managed = context.disabledBy ? undefined : value?.trim();
  if (!managed && atStart.length === 0) return undefined;
  return joinParts([
    builtinSection(place, 'Preamble', 40, { opening: REMINDER_OPENING }),
    managed ? textSection(place, 'claudeMd', managed, { origin }) : undefined,
    ...atStart.map((loaded) =>
      partOf(context, loaded, place, bodyAtStart(loaded.source), {
        opening: `${headingOf(context, loaded)} (${LABELS[loaded.top.scope]}):\n\n`,
      }),
    ),
    closingTag(place),
  ]);
}

/** What follows each tool result. These are not trimmed, and AGENTS.md has a message of its own. */
export const laterBlocks = (context: LaunchContext, { onRead }: Instructions): PromptFragment[] =>
  onRead.map(({ read, files }) =>
    joinParts(
      files.map((loaded, index) => {
        const isAgents = loaded.top.kind === 'agents';
        const isFirst = index === 0 || isAgents !== (files[index - 1]?.top.kind === 'agents');
        const hookLead = isFirst ? `${HOOK_PREFIX} ` : '';
        const lead = isAgents ? hookLead : REMINDER_OPENING;
        const message = `${isAgents ? 'system' : 'user'} message after reading ${context.shown(read)}`;
        const { body } = documentOf(loaded.source);
        return partOf(context, loaded, { zone: 'volatile', message }, body, {
          joiner: isFirst ? undefined : '\n',
          opening: `${lead}${headingOf(context, loaded)}:\n\n`,
          closing: isAgents ? '' : REMINDER_CLOSING,
        });
      }),
    ),
  );
