// Markdown links and #file: references, which attach their targets where a setting says so.
import { MAX_FILES, type Host } from '../../base/files/host';
import { mayFollow } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import { spanOfMatch, type Span } from '../../base/text/spans';
import { looseFrontMatterOf } from '../../base/syntax/loose-front-matter';
import type { FileUse } from '../../toolkit/input-files';
import { headerOf } from './header';
import type { LaunchContext } from './launch';
import { isRule } from './locations';
import { useOf } from './main-files';

const MAX_IN_A_FILE = 500;
const FENCED = /^[ \t]*(?<fence>```|~~~)[^]*?(?:^[ \t]*\k<fence>|(?![^]))/.source;
const CODE_SPAN = /`[^`\r\n]+`/.source;
const LINK = /(?<image>!?)\[[^\]\r\n]{0,300}\]\((?<link>[^)\r\n]{1,1000})\)/.source;
const MENTION = /#file:(?<mention>[\w./-]{1,1000})/.source;
const REFERENCE = new RegExp([FENCED, CODE_SPAN, LINK, MENTION].join('|'), 'gm');
/** Beside rules, the kinds of file whose own links are followed. */
const HAS_LINKS = /(?:\.(?:prompt|agent|chatmode)\.md|[\\/]SKILL\.md|\.json)$/;

export interface Link {
  readonly span: Span;
  readonly written: string;
}

export const referencesOf = memoize((source: SourceText): Link[] => {
  if (!/\]\(|#file:/.test(source.text)) return [];
  const bodyStart = (headerOf(source) && looseFrontMatterOf(source)?.end) ?? 0;
  return [...source.text.matchAll(REFERENCE)]
    .flatMap((match) => {
      const { image, link, mention } = match.groups ?? {};
      const written = link ?? mention;
      const isPath = written && !image && !/^(?:#|[a-z][a-z\d+.-]+:)|\0/i.test(written);
      return isPath && match.index >= bodyStart ? { span: spanOfMatch(match), written } : [];
    })
    .slice(0, MAX_IN_A_FILE);
});

/** The file that the path leads to, taken letter for letter. */
export function targetOf(host: Host, from: string, written: string): string | undefined {
  const target = host.path.resolve(host.path.dirname(from), written);
  const isFile = mayFollow(host, from, target) && host.files.stat(target)?.kind === 'file';
  return isFile ? target : undefined;
}

/** The files, then all that they link to. Those still to be scanned wait on a stack. */
export function withLinked(context: LaunchContext, files: readonly FileUse[]): FileUse[] {
  const { host, shown, whyOff } = context;
  if (whyOff('chat.includeReferencedInstructions')) return [...files];
  const all = new Map(files.map((file) => [file.path, file]));
  const stack = files.filter(({ exclusion }) => !exclusion);
  for (let file = stack.pop(); file && all.size < MAX_FILES; file = stack.pop()) {
    const { path, source } = file;
    const links = (source ? referencesOf(source) : []).flatMap(({ span, written }) => {
      const target = targetOf(host, path, written);
      return target ? { span, target } : [];
    });
    all.set(path, { ...file, links });
    for (const { target } of links) {
      if (all.has(target)) continue;
      const linked = { ...useOf(context, target), notes: [`linked from ${shown(path)}`] };
      all.set(target, linked);
      if (isRule(host, target) || HAS_LINKS.test(target)) stack.push(linked);
    }
  }
  return [...all.values()];
}
