import { MAX_FILES } from '../../base/files/host';
import { isReallyWithin, mayFollow, NOT_FOLLOWED, realPathOf } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { memoize } from '../../base/memoize';
import { BOM } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { overlapsAny, spanOfMatch } from '../../base/text/spans';
import { generated, slice, textOf } from '../../base/text/traced';
import { formatNumber } from '../../base/text/wording';
import type { Finding } from '../../model/finding';
import { notImported, type ImportDialect, type Mention } from '../../toolkit/imports';
import { isDocumentName } from '../../toolkit/meant-files';
import type { ImportSyntax } from '../../toolkit/missed-imports';
import type { Candidate } from './candidates';
import type { LaunchContext } from './launch';
import { NAME } from './locations';

// These hold for each main file, with all that it imports.
const MAX_HOPS = 8;
const MAX_IMPORTS = 64;
const MAX_BYTES = 524_288;

const TAG = 'imported_custom_instruction';
/** What an address has before its `@`. */
const IN_ADDRESS = /[\w.%+-]/;
/** It looks ahead, as an `@` inside a path that fails may start another. */
const MENTION = /(?<![\w.%+-])@(?=([^\s"'`<>]{1,400}))/g;
const CLOSING_MARKS = /[.,;:!?)\]}]+$/;
/** Any line that starts with three of the same mark closes a fence. An open span hides its line's rest. */
const CODE = /^[ \t]*(```|~~~)[^]*?(?:\n[ \t]*\1.*|(?![^]))|(`+)(?:.*?(?<!`)\2(?!`)|.*)/gm;

export const IMPORT_SYNTAX: ImportSyntax = { startsAfter: (before) => !IN_ADDRESS.test(before) };

const mentionsIn = memoize(({ text }: SourceText): Mention[] => {
  const mentions: Mention[] = [];
  let tried = 0;
  for (const { index: start, 1: rest = '' } of text.includes('@') ? text.matchAll(MENTION) : []) {
    if (++tried > MAX_FILES) break;
    const written = rest.replace(CLOSING_MARKS, '');
    if (/[./]/.test(written))
      mentions.push({ span: { start, end: start + 1 + written.length }, written });
  }
  const code = mentions.length > 0 ? Array.from(text.matchAll(CODE), spanOfMatch) : [];
  return mentions.filter(({ span }) => !overlapsAny(code, span));
});

/** For one main file. Each has a record of its own, so two of them can send the same import. */
export function importDialect(
  { host, root, userFolder, shown }: LaunchContext,
  main: Candidate,
  report: (finding: Finding) => void,
): ImportDialect {
  const top = main.scope === 'user' ? userFolder : root;
  const met = new Set([realPathOf(host, main.path)]);
  let bytes = 0;

  const follow: ImportDialect['follow'] = (from, mention, chain) => {
    const { written } = mention;
    const named = host.path.resolve(host.path.dirname(from), written);
    const refuse = (cause: string, path?: string) => {
      // Prose names packages and people in this way too.
      if (path ?? isDocumentName(written)) report(notImported(from, mention, cause, named));
      return { path };
    };
    if (written.startsWith('~') || host.path.isAbsolute(written))
      return refuse(`${NAME} imports only a path that starts from the file's own folder`);
    if (!mayFollow(host, from, named)) return refuse(NOT_FOLLOWED);
    const entry = host.files.stat(named);
    if (entry?.kind !== 'file' || written.endsWith('/')) return refuse(`${named} does not exist`);
    if (!isReallyWithin(host, top, named)) {
      const place = main.scope === 'user' ? `${shown(top)}/` : 'the repository';
      return refuse(`${NAME} imports only files that are inside ${place}`, named);
    }

    // The target of a link, spelt as the workspace is, which may itself lie behind one.
    const path = host.path.join(top, host.path.relative(realPathOf(host, top), entry.realPath));
    const beyond = (limit: string) => refuse(`${NAME} imports at most ${limit}`, path);
    if (chain.length > MAX_HOPS) return beyond(`${MAX_HOPS} files in a chain`);
    if (met.has(entry.realPath))
      return {
        path,
        replacement: `\n\n<${TAG} source="${entry.realPath}" skipped="already-loaded" />`,
      };
    if (met.size > MAX_IMPORTS) return beyond(`${MAX_IMPORTS} files for ${shown(main.path)}`);
    if (bytes + entry.bytes > MAX_BYTES)
      return beyond(`${formatNumber(MAX_BYTES)} bytes for ${shown(main.path)}`);
    const source = readText(host, path) ?? { error: 'it does not exist' };
    if ('error' in source) return refuse(source.error, path);
    if (!source.isUtf8) return refuse('it is not saved as UTF-8', path);
    met.add(entry.realPath);
    bytes += entry.bytes;
    return { path, source };
  };

  const wrap: ImportDialect['wrap'] = (body, { path, source }) => [
    ...generated(`\n\n<${TAG} source="${realPathOf(host, path)}">\n`),
    ...slice(body, Number(source.text.startsWith(BOM)), textOf(body).trimEnd().length),
    ...generated(`\n</${TAG}>`),
  ];
  return { mentionsIn, follow, wrap, keepsMentions: true };
}
