import { byDesign, fault } from '../../exclusion';
import { gitRootOf, mayFollow, NOT_FOLLOWED, realPathOf, resolveUserPath } from '../../files/paths';
import { readIfPossible, readText } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import type { Host, SourceText } from '../../host';
import type { Budget, Limit, Section } from '../../model';
import { matchSpans } from '../../text/spans';
import { generated, join, slice, sourceSpans, textOf, type Traced } from '../../text/traced';
import { MAX_BYTES } from './admission';
import { builtin, closingTag, FIRST_MESSAGE, REMINDER_OPENING, standIn } from './builtins';
import type { Context, Unsent } from './context';
import { documentOf, isEmpty } from './document';
import { removedFrom, type Sent } from './input-files';
import { isSet } from './invocation';

const FIXED = 'fixed by Claude Code for auto-memory';
const MOST_LINES: Limit = { value: 200, unit: 'lines', source: FIXED };
const MOST_CHARACTERS: Limit = { value: 25_000, unit: 'characters', source: FIXED };
const QUOTE = '> ';
export const MEMORY_NOTE = 'auto-memory';

export interface AutoMemory {
  readonly isOn: boolean;
  readonly sections: readonly (Section | Sent)[];
  readonly unsent: readonly Unsent[];
  readonly findings: readonly Finding[];
}

/** A repository's worktrees share its memory. */
function projectOf(host: Host, cwd: string): string {
  const root = gitRootOf(host, cwd) ?? cwd;
  const pointer = readIfPossible(host, host.path.join(root, '.git'))?.text ?? '';
  const main = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer)?.[1];
  return main === undefined ? realPathOf(host, root) : host.path.resolve(root, main);
}

function whyOff({ host, invocation, settings }: Context): string | undefined {
  const variable = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';
  const cause = invocation.disabledBy ?? (isSet(host, variable) ? variable : undefined);
  if (cause) return `${cause} turns auto-memory off`;
  return settings.hasMemory ? undefined : 'autoMemoryEnabled is false';
}

/** Where the text is cut, which is at a line end if it can be, and the limit that is nearer. */
function measureUp(text: string): { end: number; budget: Budget } {
  const lineEnds = matchSpans(text, /\n/g);
  const lines = { used: lineEnds.length + 1, limit: MOST_LINES };
  const characters = { used: text.length, limit: MOST_CHARACTERS };
  const end = lineEnds[MOST_LINES.value - 1]?.start ?? text.length;
  if (end > MOST_CHARACTERS.value) {
    const lineEnd = text.lastIndexOf('\n', MOST_CHARACTERS.value);
    return { end: lineEnd > 0 ? lineEnd : MOST_CHARACTERS.value, budget: characters };
  }
  const share = ({ used, limit }: Budget): number => used / limit.value;
  return {
    end,
    budget: end < text.length || share(lines) > share(characters) ? lines : characters,
  };
}

/** Every line gets a quotation mark, and loses any carriage return. */
function quoted(traced: Traced): Traced {
  const ends = matchSpans(textOf(traced), /\r?\n|$/g);
  const lines = ends.map(({ start }, index) => slice(traced, ends[index - 1]?.end ?? 0, start));
  return [...generated(QUOTE), ...join(lines, `\n${QUOTE}`)];
}

function sectionOf(path: string, source: SourceText): Sent {
  const { trimmed } = documentOf(source);
  const text = textOf(trimmed);
  const { end, budget } = measureUp(text);
  const lost = sourceSpans(slice(trimmed, text[end] === '\n' ? end + 1 : end));
  const notice = lost.length > 0 ? `\n\n${standIn('notice of the cut', 55)}` : '';
  return {
    kind: 'file',
    zone: 'volatile',
    message: FIRST_MESSAGE,
    path,
    source,
    opening: `Contents of ${path} (${standIn('memory label', 10)}):\n\n${standIn('note on quoting', 20)}\n\n`,
    body: quoted([...slice(trimmed, 0, end), ...generated(notice)]),
    closing: '',
    causes: [...removedFrom(source), ...lost.map((span) => ({ span, reason: 'limit' as const }))],
    notes: [MEMORY_NOTE],
    budget,
  };
}

/** The index of what the agent has saved about this project. Its imports are not followed. */
export function readAutoMemory(context: Context): AutoMemory {
  const { host, invocation, settings } = context;
  const off = whyOff(context);
  const nothing = { isOn: off === undefined, sections: [], unsent: [], findings: [] };
  const { memoryFolder } = settings;
  const project = projectOf(host, invocation.cwd).replace(/[^a-z\d]/gi, '-');
  const folder = memoryFolder?.value
    ? resolveUserPath(host, invocation.cwd, memoryFolder.value)
    : host.path.join(invocation.userRoot, 'projects', project, 'memory');
  if (memoryFolder && !mayFollow(host, memoryFolder.origin.path, folder)) {
    const message = `autoMemoryDirectory is not read: ${NOT_FOLLOWED}.`;
    return { ...nothing, findings: [invalidConfig(memoryFolder.origin, message)] };
  }

  const path = host.path.join(folder, 'MEMORY.md');
  const read = readText(host, path, MAX_BYTES);
  if (!read) return nothing;
  const skip = (exclusion: Unsent['exclusion']): AutoMemory => ({
    ...nothing,
    unsent: [{ path, source: readIfPossible(host, path), exclusion, notes: [MEMORY_NOTE] }],
  });
  if (off) return skip(byDesign(off));
  if ('error' in read) return skip(fault(read.error));
  if (isEmpty(read)) return skip(byDesign('it has no text to send'));
  const lead = builtin('volatile', 'Auto-memory', 6, {
    message: FIRST_MESSAGE,
    opening: REMINDER_OPENING,
    note: 'varies whenever the agent saves a memory',
  });
  return { ...nothing, sections: [lead, sectionOf(path, read), closingTag('volatile')] };
}
