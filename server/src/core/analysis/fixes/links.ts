// Keeps links working when text moves to another file.

import { encodingFault } from '../../base/files/encoding';
import type { Host } from '../../base/files/host';
import { relativePath, samePath } from '../../base/files/paths';
import type { SourceText } from '../../base/text/source';
import { overlapsAny, textAt, type Span } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Excerpt, FileEdit, TextEdit } from '../../model/fix';
import { sentInstructions } from '../../model/queries';
import { addressesIn, anchorsIn, definitionsIn, referencesIn, type NamedSpan } from './markup';

/** The file that text moves to. */
export interface Destination {
  readonly host: Host;
  readonly path: string;
}

/** With a scheme, from a root, or filled in by something else. */
const NOT_RELATIVE = /^(?:[a-z][\w+.-]*:|[/\\~{$?])/i;

export const asAddress = (path: string): string =>
  path.replace(/[%\s()#]/g, (mark) =>
    /[()]/.test(mark) ? `%${mark.charCodeAt(0).toString(16)}` : encodeURIComponent(mark),
  );

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/**
 * Corrects the links of the file at `path` for the excerpt's move. `homeOf` gives the file that a
 * link is in afterwards.
 */
export function relinked(
  excerpt: Excerpt,
  { host, path: to }: Destination,
  { path, source }: { readonly path: string; readonly source: SourceText },
  homeOf: (link: Span) => string = () => path,
): TextEdit[] {
  const from = excerpt.file.path;
  if (from === to) return [];
  const folderOf = (file: string): string => host.path.dirname(file);
  const hasMoved = (name: string): boolean => {
    const anchor = anchorsIn(excerpt.source).find((each) => each.name === name);
    return anchor !== undefined && overlapsAny(excerpt.units, anchor);
  };
  return addressesIn(source).flatMap((span) => {
    const written = textAt(source.text, span);
    if (NOT_RELATIVE.test(written)) return [];
    const [, name = '', suffix = ''] = /^([^#?]*)(.*)/.exec(written) ?? [];
    const old = name ? host.path.resolve(folderOf(path), decoded(name)) : path;
    const follows = samePath(host, old, from) && hasMoved(decoded(suffix.slice(1)).toLowerCase());
    const [target, home] = [follows ? to : old, homeOf(span)];
    const isRight = name ? !follows && folderOf(home) === folderOf(path) : target === home;
    if (isRight) return [];
    const way = asAddress(relativePath(host, folderOf(home), target) || '.');
    const address = target === home && suffix ? '' : way + (name.endsWith('/') ? '/' : '');
    return { span, text: address + suffix };
  });
}

/** The changes, and with them the links of the prompt's other files to a heading that moves. */
export function withLinksFromElsewhere(
  { host, assembly }: ResolvedPrompt,
  excerpt: Excerpt,
  to: string,
  changes: readonly FileEdit[],
): FileEdit[] {
  const link = `${asAddress(host.path.basename(excerpt.file.path))}#`;
  const others = sentInstructions(assembly).flatMap(({ path, source }) => {
    const isChanged = changes.some((change) => change.path === path);
    if (isChanged || !source.text.includes(link) || encodingFault(source)) return [];
    const edits = relinked(excerpt, { host, path: to }, { path, source });
    return edits.length > 0 ? { path, source, edits } : [];
  });
  return [...changes, ...others];
}

/** The definitions that the text at those spans uses, and that are elsewhere in the file. */
export function definitionsFor(source: SourceText, spans: readonly Span[]): NamedSpan[] {
  const isHeld = (span: Span): boolean => overlapsAny(spans, span);
  const needed = new Set<NamedSpan>();
  const add = (uses: readonly NamedSpan[]): void => {
    for (const { name } of uses) {
      const definition = definitionsIn(source).find((each) => each.name === name);
      if (!definition || isHeld(definition) || needed.has(definition)) continue;
      needed.add(definition);
      // A footnote can hold a link of its own.
      add(referencesIn(source).filter((use) => overlapsAny([definition], use)));
    }
  };
  add(referencesIn(source).filter(isHeld));
  return [...needed].sort((a, b) => a.start - b.start);
}
