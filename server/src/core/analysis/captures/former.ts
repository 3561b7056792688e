// A captured prompt, cut into sections along today's. A wrong cut mislabels text, and loses none.
import type { Assembly, FileSection, Section, TextSection } from '../../model/assembly';
import { wrappedText } from '../../model/render';
import { contributionsOf } from '../../model/queries';
import type { Span } from '../../base/text/spans';
import { blocksOf, findLines, knownText, type CapturedBlock } from './blocks';
import type { Captured } from '../../model/capture';
import { capturedText, formerAssembly, formerFile, formerFiles } from './sections';

type Known = FileSection | TextSection;

/** Where a section starts. Text that no section of today's accounts for has none. */
interface Cut {
  readonly start: number;
  readonly section?: Known;
}

/** The sections that are still the same. */
function anchorsIn(text: string, sections: readonly Known[]): (Span | undefined)[] {
  let from = 0;
  return sections.map((section) => {
    const known = knownText(section);
    const at = section.kind === 'file' ? findLines(text, known, from) : text.indexOf(known, from);
    if (!known || at === undefined || at === -1) return undefined;
    const whole = wrappedText(section);
    return { start: at, end: (from = at + (text.startsWith(whole, at) ? whole : known).length) };
  });
}

/** A changed section is known by its wrapper or its name; one with neither fills the gap. */
function startIn(gap: string, section: Known): number | undefined {
  const lines = section.catalogue ? 2 : 1;
  const lead = section.opening.trim() || knownText(section).split('\n', lines).join('\n');
  const found = findLines(gap, lead, 0);
  if (found !== undefined || section.opening || section.catalogue) return found;
  return gap.trim() ? gap.search(/\S/) : undefined;
}

function cutsIn(text: string, sections: readonly Known[]): Cut[] {
  const anchors = anchorsIn(text, sections);
  const cuts: Cut[] = [{ start: 0 }];
  let from = 0;
  for (const [index, section] of sections.entries()) {
    const anchor = anchors[index];
    if (anchor) {
      cuts.push({ start: anchor.start, section });
      // What follows a file with no closing marker is its former end.
      const isOpen = section.kind === 'file' && !section.closing && !section.catalogue;
      if (!isOpen) cuts.push({ start: anchor.end });
      from = anchor.end;
      continue;
    }
    const limit = anchors.find((each, later) => each && later > index)?.start;
    const at = startIn(text.slice(from, limit), section);
    if (at === undefined) continue;
    cuts.push({ start: from + at, section });
    const lineEnd = text.indexOf('\n', from + at);
    from = Math.min(lineEnd === -1 ? text.length : lineEnd, limit ?? text.length);
  }
  return cuts;
}

function formerSection(section: Known, then: string): Known {
  const opening = then.startsWith(section.opening) ? section.opening : '';
  const rest = then.slice(opening.length);
  const closing = rest.endsWith(section.closing) ? section.closing : '';
  const text = rest.slice(0, rest.length - closing.length);
  const frame = { opening, closing };
  return section.kind === 'file'
    ? formerFile({ ...section, ...frame }, text)
    : { ...section, ...frame, text };
}

function formerSections({ text, sections }: CapturedBlock): Section[] {
  const known = sections.filter((section) => section.kind !== 'builtin');
  const cuts = cutsIn(text, known);
  const former: Section[] = [];
  let from = 0;
  for (const [index, { start, section }] of cuts.entries()) {
    const next = cuts[index + 1]?.start ?? text.length;
    const part = text.slice(start, next);
    if (!part.trim()) continue;
    const zone = (former.at(-1) ?? sections[0])?.zone ?? 'volatile';
    const today = section ?? capturedText(zone, 'Other text', '');
    const whole = wrappedText(today);
    const isSame = part.startsWith(whole) && part.trimEnd() === whole.trimEnd();
    // White space between two sections is the later one's joiner.
    const then = start + part.length === text.length ? part : isSame ? whole : part.trimEnd();
    const joiner = text.slice(from, start);
    former.push({ ...(then === whole ? today : formerSection(today, then)), joiner });
    from = start + then.length;
  }
  return former;
}

/** `today` has the capture's built-in text, so that only the user's is left to differ. */
export function formerPrompt(captured: Captured, today: Assembly): Assembly {
  const sections = blocksOf(captured, today).flatMap(formerSections);
  const bodies = new Set(sections.map((section) => section.kind === 'file' && section.body));
  const unchanged = today.files.filter(({ path }) => {
    const shares = contributionsOf(today, path);
    return shares.length > 0 && shares.every(({ section }) => bodies.has(section.body));
  });
  const files = [...formerFiles(sections, today), ...unchanged];
  const byPath = new Map(files.map((file) => [file.path, file]));
  return formerAssembly(today, { sections, files: [...byPath.values()] });
}
