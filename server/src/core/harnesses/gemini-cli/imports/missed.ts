// Imports that the harness never tries, as a stray backtick makes it take them for code.
import { mayFollow, resolveUserPath } from '../../../base/files/paths';
import { memoize } from '../../../base/memoize';
import { blocksAt, outlineOf } from '../../../base/syntax/markdown/outline';
import type { SourceText } from '../../../base/text/source';
import { indexAfter, textAt, type Span } from '../../../base/text/spans';
import { mentionFinder, type Mention, type SourceFile } from '../../../toolkit/imports';
import { backtickRegions } from './backticks';
import { AS_TYPED, Importer } from './importer';
import { looksLikeFile, MENTION, withoutPunctuation } from './mentions';

const MAX_IN_A_FILE = 100;

const withinCodeToo = mentionFinder(MENTION, () => []);

/** Those that Markdown shows as prose, between two backticks that were never meant as a pair. */
const swallowed = memoize((source: SourceText): Mention[] => {
  const candidates = withinCodeToo(source).filter(({ written }) => looksLikeFile(written));
  if (candidates.length === 0) return [];
  const acrossBlocks = backtickRegions(source.text).filter((region) =>
    /\n[ \t\r]*\n/.test(textAt(source.text, region)),
  );
  const isHidden = ({ start }: Span): boolean =>
    (acrossBlocks[indexAfter(acrossBlocks, start)]?.start ?? Infinity) < start;
  return candidates
    .filter(({ span }) => isHidden(span))
    .slice(0, MAX_IN_A_FILE)
    .filter(({ span }) => blocksAt(outlineOf(source), span.start).at(-1)?.kind !== 'code');
});

/** Only those that name a file which exists, so that nothing else is taken for a slip. */
export function reportSwallowed(importer: Importer, { path, source }: SourceFile): void {
  const { host } = importer;
  for (const mention of swallowed(source)) {
    const meant = resolveUserPath(
      host,
      host.path.dirname(path),
      withoutPunctuation(mention.written),
    );
    if (mayFollow(host, path, meant) && host.files.stat(meant)?.kind === 'file') {
      importer.report(
        path,
        mention,
        'an unpaired backtick above it makes it count as code',
        AS_TYPED,
      );
    }
  }
}
