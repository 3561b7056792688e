const format = (ms) => (ms < 100 ? ms.toFixed(1) : ms.toFixed(0));

const at = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];

/** With `base`, the median is also given as a multiple of the median of those times. */
export function report(name, times, base) {
  const [median, p95] = [at(times, 0.5), at(times, 0.95)];
  const multiple = base ? `, ${(median / at(base, 0.5)).toFixed(1)} times` : '';
  console.log(`  ${name}: median ${format(median)} ms, p95 ${format(p95)} ms${multiple}`);
}

/** Times each piece of work in turn, again and again, so that a busy machine slows all alike. */
export async function sideBySide(runs, works, baseName) {
  const times = new Map(Object.keys(works).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work();
      times.get(name).push(performance.now() - start);
    }
  }
  for (const [name, all] of times) report(name, all, times.get(baseName));
}
