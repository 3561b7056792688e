import { contains, overlaps, type Span } from '../text/spans';
import { sum } from '../tokens';

/** A section that could leave the prompt. Those of one file nest or are apart. */
export interface Candidate extends Span {
  readonly path: string;
  /** What moving it frees, net of its pointer. */
  readonly gain: number;
  /** How many of its lines look like rules. */
  readonly rules: number;
}

export const gainOf = (sections: readonly Candidate[]): number =>
  sum(sections.map(({ gain }) => gain));

export const clashes = (section: Candidate, others: readonly Candidate[]): boolean =>
  others.some((other) => other.path === section.path && overlaps(other, section));

const holds = (outer: Candidate, inner: Candidate | undefined): boolean =>
  outer.path === inner?.path && contains(outer, inner);

/**
 * Few sections that together free `needed`, and of those, small ones. One with rules is taken only
 * when all the others are not enough. `candidates` are in file order. `undefined` past `most`.
 */
export function fewestSections<Section extends Candidate>(
  candidates: readonly Section[],
  needed: number,
  most: number,
): Section[] | undefined {
  // Of sections with rules only the innermost are taken, which are the least that can go.
  const usable = candidates.filter(
    (section, index) =>
      section.gain > 0 && (section.rules === 0 || !holds(section, candidates[index + 1])),
  );
  const chosen: Section[] = [];
  const sparing = usable.toSorted((a, b) => a.rules / a.gain - b.rules / b.gain || b.gain - a.gain);
  for (const section of sparing) {
    if (gainOf(chosen) >= needed) break;
    if (!clashes(section, chosen)) chosen.push(section);
    // The smallest makes way, since what follows may be larger.
    if (chosen.length > most) {
      const least = Math.min(...chosen.map(({ gain }) => gain));
      chosen.splice(
        chosen.findLastIndex(({ gain }) => gain === least),
        1,
      );
    }
  }
  if (gainOf(chosen) < needed) return undefined;

  const cheapest = usable.toSorted((a, b) => a.rules - b.rules || a.gain - b.gain);
  return chosen.reduceRight((kept, section) => {
    const others = kept.filter((other) => other !== section);
    const short = needed - gainOf(others);
    if (short <= 0) return others;
    return [
      ...others,
      cheapest.find((each) => each.gain >= short && !clashes(each, others)) ?? section,
    ];
  }, chosen);
}
