/** How many characters must be added, removed or replaced to make one text the other. */
export function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const swapped = (above[column] as number) + Number(a[row] !== b[column]);
      costs.push(
        Math.min(swapped, (above[column + 1] as number) + 1, (costs[column] as number) + 1),
      );
    }
    above = costs;
  }
  return above[b.length] as number;
}
