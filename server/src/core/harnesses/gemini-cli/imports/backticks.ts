import { lengthOf, matchSpans, type Span } from '../../../base/text/spans';

/**
 * What the harness takes for code, in order: from some backticks to the next place that has as many,
 * across any lines and blocks. The opening is as long as can be closed, even by its own run's rest.
 * A pattern with a back-reference says the same, and takes more than linear time.
 */
export function backtickRegions(text: string): Span[] {
  const runs = matchSpans(text, /`+/g);
  const longestAfter = runs.map(() => 0);
  for (let index = runs.length - 1; index > 0; index--) {
    longestAfter[index - 1] = Math.max(longestAfter[index] ?? 0, lengthOf(runs[index] as Span));
  }

  const regions: Span[] = [];
  for (let index = 0, run = runs[0]; run; run = runs[index]) {
    const start = Math.max(run.start, regions.at(-1)?.end ?? 0);
    const left = run.end - start;
    const half = Math.floor(left / 2);
    const width = Math.max(half, Math.min(left, longestAfter[index] ?? 0));
    if (width === 0) {
      index++;
    } else if (width === half) {
      regions.push({ start, end: start + 2 * width });
    } else {
      do index++;
      while (lengthOf(runs[index] as Span) < width);
      regions.push({ start, end: (runs[index] as Span).start + width });
    }
  }
  return regions;
}
