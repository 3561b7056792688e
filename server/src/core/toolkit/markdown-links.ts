// A file's references to other files: Markdown links, and the `#file:path` of an editor's chat.
import type { Host } from '../base/files/host';
import { mayFollow } from '../base/files/paths';
import { memoize } from '../base/memoize';
import { findFences } from '../base/syntax/front-matter';
import type { SourceText } from '../base/text/source';
import { spanOfMatch, type Span } from '../base/text/spans';

const MAX_IN_A_FILE = 500;
const FENCED = /^[ \t]*(?<fence>```|~~~)[^]*?(?:^[ \t]*\k<fence>|(?![^]))/.source;
const CODE_SPAN = /`[^`\r\n]+`/.source;
const LINK = /(?<image>!?)\[[^\]\r\n]{0,300}\]\((?<link>[^)\r\n]{1,1000})\)/.source;
const MENTION = /#file:(?<mention>[\w./-]{1,1000})/.source;
const REFERENCE = new RegExp([FENCED, CODE_SPAN, LINK, MENTION].join('|'), 'gm');
const NO_PATH = /^(?:#|[a-z][a-z\d+.-]+:)|\0/i;

export interface Link {
  readonly span: Span;
  readonly written: string;
}

/** In order, without images, addresses, and what is in code or front matter. */
export const linksIn = memoize(({ text }: SourceText): Link[] => {
  if (!/\]\(|#file:/.test(text)) return [];
  const bodyStart = findFences(text)?.whole.end ?? 0;
  return [...text.matchAll(REFERENCE)]
    .flatMap((match) => {
      const { image, link, mention } = match.groups ?? {};
      const written = link ?? mention;
      const isPath = written && !image && !NO_PATH.test(written);
      return isPath && match.index >= bodyStart ? { span: spanOfMatch(match), written } : [];
    })
    .slice(0, MAX_IN_A_FILE);
});

/** The file that the path leads to from the file `from`, taken letter for letter. */
export function linkTarget(host: Host, from: string, written: string): string | undefined {
  const target = host.path.resolve(host.path.dirname(from), written);
  const isFile = mayFollow(host, from, target) && host.files.stat(target)?.kind === 'file';
  return isFile ? target : undefined;
}
