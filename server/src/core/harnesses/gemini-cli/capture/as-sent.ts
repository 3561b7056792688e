// A captured prompt, cut into sections. A wrong cut mislabels text, and loses none.
import { formerAssembly } from '../../../analysis/captures/sections';
import type { Span } from '../../../base/text/spans';
import type { Assembly, Section } from '../../../model/assembly';
import { wrappedText } from '../../../model/render';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { FIRST_MESSAGE, SYSTEM } from '../assemble';
import { contextWrapper } from '../forks';
import type { Placement } from '../../../toolkit/sections';
import type { Parsed } from './parse';

type Placed = Span & { readonly section: Section };

function filesIn(place: Placement, text: string, from: number, today: Assembly): Placed[] {
  const found: Placed[] = [];
  const openings = /^--- Context from: (.+) ---$/gm;
  openings.lastIndex = from;
  for (let match; (match = openings.exec(text));) {
    const { 1: path = '', index: start } = match;
    const { opening, closing } = contextWrapper(path);
    // A file may quote markers, so where it is unchanged, today's text says best where it ends.
    const same = today.sections
      .flatMap((each) => (each.kind === 'file' && each.path === path ? wrappedText(each) : []))
      .find((each) => text.startsWith(each, start));
    const end = same ? start + same.length : text.lastIndexOf(closing) + closing.length;
    if (end < start + opening.length + closing.length) continue;
    const body = text.slice(start + opening.length, end - closing.length);
    found.push({ start, end, section: sentFile(place, path, body, { opening, closing }) });
    openings.lastIndex = end;
  }
  return found;
}

/** The known sections, and what `other` makes of the text between them. */
function filled(
  text: string,
  known: readonly Placed[],
  other: (text: string) => Section,
): Section[] {
  return [...known, undefined].flatMap((next, index) => {
    const gap = text.slice(known[index - 1]?.end ?? 0, next?.start);
    const words = gap.trim();
    const lead = words ? gap.indexOf(words) : 0;
    return [
      ...(words ? [{ ...other(words), joiner: gap.slice(0, lead) }] : []),
      ...(next ? [{ ...next.section, joiner: gap.slice(lead + words.length) }] : []),
    ];
  });
}

/** `systemFile` is the one that the core prompt came from, if any did. */
export function asSent(
  { texts, system, session }: Parsed,
  today: Assembly,
  systemFile?: string,
): Assembly {
  const builtin = (place: Placement, title: string) => (text: string) =>
    capturedSection(place, title, text);
  const entries = system.lists
    .flatMap((list) => list.entries)
    .map(({ start, end, name, path, text, isBuiltin }) => ({
      start,
      end,
      section: isBuiltin
        ? capturedSection(SYSTEM, `Skill ${name}`, text, { catalogue: 'Skills' })
        : sentFile(SYSTEM, path, text, { catalogue: 'Skills' }),
    }));
  const [rest, message = ''] = [texts.system.slice(system.core.length), texts.session];
  const sections = [
    ...filled(
      system.core,
      entries,
      systemFile ? (text) => sentFile(SYSTEM, systemFile, text) : builtin(SYSTEM, 'Core prompt'),
    ),
    ...filled(
      rest,
      filesIn(SYSTEM, rest, system.memoryStart - system.core.length, today),
      builtin(SYSTEM, 'Context preamble'),
    ),
    ...filled(
      message,
      filesIn(FIRST_MESSAGE, message, session?.memoryStart ?? 0, today),
      builtin(FIRST_MESSAGE, 'Session header'),
    ),
  ];
  return formerAssembly(today, { sections });
}
