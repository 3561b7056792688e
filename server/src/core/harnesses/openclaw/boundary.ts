import type { Boundary, FileSection, Section } from '../../model/assembly';
import { slice, sourceSpans, textOf } from '../../base/text/traced';

export const BOUNDARY_LINE = '<!-- OPENCLAW_CACHE_BOUNDARY -->';
const BOUNDARY: Boundary = { line: BOUNDARY_LINE, worksInFiles: true };

/** Where the line stands alone. A body is always between line ends, so its edges count as such. */
const findLine = (text: string): number => `\n${text}\n`.indexOf(`\n${BOUNDARY_LINE}\n`);

function splitSection(section: FileSection, text: string, at: number): FileSection[] {
  const above = slice(section.body, 0, text.slice(0, at).trimEnd().length);
  const rest = text.slice(at + BOUNDARY_LINE.length).trimStart();
  const below = slice(section.body, text.length - rest.length);
  const opening = above.length > 0 ? section.opening : section.opening.trimEnd();
  const stable: FileSection = { ...section, opening, body: above };
  return rest ? [stable, { ...section, zone: 'volatile', opening: '', body: below }] : [stable];
}

const madeVolatile = (section: Section): Section =>
  section.kind === 'file'
    ? { ...section, zone: 'volatile', wasStable: section.zone === 'stable' }
    : { ...section, zone: 'volatile' };

/** The stable block loses its trailing white space, which a clean-up can leave in its last file. */
function trimStableEnd(sections: readonly Section[]): readonly Section[] {
  const index = sections.findLastIndex(({ zone }) => zone === 'stable');
  const last = sections[index];
  if (last?.kind !== 'file') return sections;
  const body = slice(last.body, 0, textOf(last.body).trimEnd().length);
  const opening = body.length > 0 ? last.opening : last.opening.trimEnd();
  return sections.with(index, { ...last, opening, body });
}

/** The harness splits at the first boundary line, so one in a user's file comes before its own. */
export function splitAtBoundary(sections: readonly Section[]): {
  sections: readonly Section[];
  boundary: Boundary;
} {
  for (const [index, section] of sections.entries()) {
    if (section.kind !== 'file' || section.zone !== 'stable' || section.catalogue) continue;
    const text = textOf(section.body);
    const at = findLine(text);
    if (at === -1) continue;
    const [span] = sourceSpans(slice(section.body, at, at + BOUNDARY_LINE.length));
    return {
      sections: [
        ...sections.slice(0, index),
        ...splitSection(section, text, at),
        ...sections.slice(index + 1).map(madeVolatile),
      ],
      boundary: { origin: span && { path: section.path, span }, ...BOUNDARY },
    };
  }
  return { sections: trimStableEnd(sections), boundary: BOUNDARY };
}
