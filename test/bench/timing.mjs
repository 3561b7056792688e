const format = (ms) => (ms < 100 ? ms.toFixed(1) : ms.toFixed(0));

export function report(name, times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];
  console.log(`  ${name}: median ${format(at(0.5))} ms, p95 ${format(at(0.95))} ms`);
}

/** Times each piece of work in turn, again and again, so that a busy machine slows all alike. */
export async function sideBySide(runs, works) {
  const times = new Map(Object.keys(works).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work();
      times.get(name).push(performance.now() - start);
    }
  }
  for (const [name, all] of times) report(name, all);
}
