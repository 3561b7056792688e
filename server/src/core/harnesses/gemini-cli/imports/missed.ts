// References that the user meant as imports, and that the harness never tries.
import { mayFollow, resolveUserPath } from '../../../files/paths';
import type { SourceText } from '../../../host';
import { outlineOf, blocksAt } from '../../../text/markdown';
import { remember } from '../../../text/remember';
import { indexAfter, textAt, type Span } from '../../../text/spans';
import { backtickRegions } from './backticks';
import type { Importer, Opened } from './importer';
import { looksLikeFile, mentionFinder, withoutPunctuation, type Mention } from './mentions';

const MOST_IN_A_FILE = 100;
const BAD_START = 'a path must begin with ".", "/" or a letter from A to Z';

interface Miss {
  readonly mention: Mention;
  readonly cause: string;
}

const oddlyBegun = mentionFinder(backtickRegions, /(?<![^ \t\r\n])@[~_\d\P{ASCII}][^ \t\r\n]*/gu);
const withinCodeToo = mentionFinder(() => []);

/** Those that Markdown shows as prose, between two backticks that were never meant as a pair. */
function swallowed(source: SourceText): Mention[] {
  const candidates = withinCodeToo(source).filter(({ written }) => looksLikeFile(written));
  if (candidates.length === 0) return [];
  const acrossBlocks = backtickRegions(source.text).filter((region) =>
    /\n[ \t\r]*\n/.test(textAt(source.text, region)),
  );
  const isHidden = ({ start }: Span): boolean =>
    (acrossBlocks[indexAfter(acrossBlocks, start)]?.start ?? Infinity) < start;
  return candidates
    .filter(({ span }) => isHidden(span))
    .slice(0, MOST_IN_A_FILE)
    .filter(({ span }) => blocksAt(outlineOf(source), span.start).at(-1)?.kind !== 'code');
}

const missesIn = remember((source: SourceText): Miss[] => [
  ...oddlyBegun(source)
    .filter(({ written }) => looksLikeFile(written))
    .slice(0, MOST_IN_A_FILE)
    .map((mention) => ({
      mention,
      cause: mention.written.startsWith('~') ? `${BAD_START}, and ~ is not expanded` : BAD_START,
    })),
  ...swallowed(source).map((mention) => ({
    mention,
    cause: 'an unpaired backtick above it makes it count as code',
  })),
]);

/** Only those that name a file which exists, so that nothing else is taken for a slip. */
export function reportMissed(importer: Importer, { path, source }: Opened): void {
  const { host } = importer;
  for (const { mention, cause } of missesIn(source)) {
    const meant = resolveUserPath(
      host,
      host.path.dirname(path),
      withoutPunctuation(mention.written),
    );
    if (mayFollow(host, path, meant) && host.files.stat(meant)?.kind === 'file') {
      importer.report(path, mention, cause, 'The model gets it as typed.');
    }
  }
}
