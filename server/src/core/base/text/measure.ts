/** The text's length in a harness's own unit. */
export function measure(text: string, unit: Unit): number {
  if (unit === 'bytes') return Buffer.byteLength(text);
  if (unit === 'lines') return text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;
  return unit === 'characters' ? text.length : text.replace(/[\u{10000}-\u{10FFFF}]/gu, '.').length;
}

/** Characters are UTF-16 units, as JavaScript counts them. */
export type Unit = 'characters' | 'code points' | 'bytes' | 'lines';
