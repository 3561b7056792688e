import type { Piece, Traced } from '../base/text/traced';

const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

export const escapeXml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => ESCAPES[character as keyof typeof ESCAPES]);

export const unescapeXml = (text: string): string =>
  Object.entries(ESCAPES).reduceRight(
    (plain, [character, entity]) => plain.replaceAll(entity, character),
    text,
  );

/** The text between the escapes stays verbatim, and so still maps onto its file. */
export const escapedXml = (traced: Traced): Traced =>
  traced.flatMap((piece): Traced => {
    if (piece.kind !== 'source') return [{ ...piece, text: escapeXml(piece.text) }];
    return Array.from(piece.text.matchAll(/([&<>"']+)|[^&<>"']+/g), (match): Piece => {
      const [text, special] = match;
      const start = piece.start + match.index;
      if (!special) return { ...piece, text, start };
      const from = { start, end: start + text.length };
      return { kind: 'derived', path: piece.path, text: escapeXml(text), from };
    });
  });
