import { mayFollow, NOT_FOLLOWED, resolveUserPath } from '../../base/files/paths';
import { readIfPossible, readText } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import { matchSpans } from '../../base/text/spans';
import { generated, join, slice, sourceSpans, textOf, type Traced } from '../../base/text/traced';
import type { Budget, Exclusion, Limit } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import { byDesign, fault } from '../../model/input-file';
import { filePart, joinParts, type FileUse, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection } from '../../toolkit/sections';
import { MAX_BYTES } from './admission';
import { closingTag, FIRST_MESSAGE, REMINDER_OPENING, standIn } from './builtins';
import { documentOf, isEmpty, removedFrom } from './document';
import type { LaunchContext } from './launch';
import { projectDataOf } from './locations';
import { isSet } from './values';

const FIXED = 'fixed by Claude Code for auto-memory';
const MAX_LINES: Limit = { value: 200, unit: 'lines', source: FIXED };
const MAX_CHARACTERS: Limit = { value: 25_000, unit: 'characters', source: FIXED };
const QUOTE = '> ';
const MEMORY = { scope: 'memory', notes: ['auto-memory'] } as const;

export interface AutoMemory {
  readonly isOn: boolean;
  readonly part?: PromptFragment;
  readonly unsent?: FileUse;
}

function whyOff({ host, disabledBy, settings }: LaunchContext): string | undefined {
  const variable = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';
  const cause = disabledBy ?? (isSet(host, variable) ? variable : undefined);
  if (cause) return `${cause} turns auto-memory off`;
  return settings.hasMemory ? undefined : 'autoMemoryEnabled is false';
}

/** Where the text is cut, which is at a line end if it can be, and the limit that is nearer. */
function measureUp(text: string): { end: number; budget: Budget } {
  const lineEnds = matchSpans(text, /\n/g);
  const lines = { used: lineEnds.length + 1, limit: MAX_LINES };
  const characters = { used: text.length, limit: MAX_CHARACTERS };
  const end = lineEnds[MAX_LINES.value - 1]?.start ?? text.length;
  if (end > MAX_CHARACTERS.value) {
    const lineEnd = text.lastIndexOf('\n', MAX_CHARACTERS.value);
    return { end: lineEnd > 0 ? lineEnd : MAX_CHARACTERS.value, budget: characters };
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

function partOf(path: string, source: SourceText): PromptFragment {
  const { trimmed } = documentOf(source);
  const text = textOf(trimmed);
  const { end, budget } = measureUp(text);
  const lost = sourceSpans(slice(trimmed, text[end] === '\n' ? end + 1 : end));
  const notice = lost.length > 0 ? `\n\n${standIn('notice of the cut', 55)}` : '';
  const causes = [
    ...removedFrom(source),
    ...lost.map((span) => ({ span, reason: 'limit' as const })),
  ];
  const body = quoted([...slice(trimmed, 0, end), ...generated(notice)]);
  const place = FIRST_MESSAGE.volatile;
  return joinParts([
    builtinSection(place, 'Auto-memory', 6, {
      opening: REMINDER_OPENING,
      note: 'varies whenever the agent saves a memory',
    }),
    filePart(place, { ...MEMORY, path, source, causes, budget }, body, {
      opening: `Contents of ${path} (${standIn('memory label', 10)}):\n\n${standIn('note on quoting', 20)}\n\n`,
    }),
    closingTag(place),
  ]);
}

/** The index of what the agent has saved about this project. Its imports are not followed. */
export function readAutoMemory(context: LaunchContext): AutoMemory {
  const { host, cwd, userRoot, settings, findings } = context;
  const off = whyOff(context);
  const isOn = off === undefined;
  const { memoryFolder } = settings;
  const folder = memoryFolder?.value
    ? resolveUserPath(host, cwd, memoryFolder.value)
    : host.path.join(projectDataOf(host, userRoot, context.repository.main), 'memory');
  if (memoryFolder && !mayFollow(host, memoryFolder.origin.path, folder)) {
    const message = `autoMemoryDirectory is not read: ${NOT_FOLLOWED}.`;
    findings.push(invalidConfig(memoryFolder.origin, message));
    return { isOn };
  }

  const path = host.path.join(folder, 'MEMORY.md');
  const read = readText(host, path, MAX_BYTES);
  if (!read) return { isOn };
  const skip = (exclusion: Exclusion): AutoMemory => ({
    isOn,
    unsent: { ...MEMORY, path, source: readIfPossible(host, path), exclusion },
  });
  if (off) return skip(byDesign(off));
  if ('error' in read) return skip(fault(read.error));
  if (isEmpty(read)) return skip(byDesign('it has no text to send'));
  return { isOn, part: partOf(path, read) };
}
