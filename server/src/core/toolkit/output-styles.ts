// Output styles: Markdown files of which one, chosen by name, joins the prompt.
import { MAX_FILES, type Host } from '../base/files/host';
import { listInside } from '../base/files/paths';
import { readText } from '../base/files/read-text';
import type { SourceText } from '../base/text/source';
import { listOf } from '../base/text/wording';
import type { SourceFile } from './imports';
import type { FileUse } from './input-files';
import type { FileHeader } from './rule-folders';

export const DEFAULT_STYLE = 'default';
const MAX_STYLES_NAMED = 8;

export interface StyleFile {
  /** From its front matter, or else from its file. */
  readonly name: string;
  readonly path: string;
  readonly source?: SourceText;
  /** Why it has no `source`. */
  readonly error?: string;
}

/** Those in `output-styles` of one of the harness's own folders. */
export function stylesIn(
  host: Host,
  ownFolder: string,
  headerOf: (source: SourceText) => FileHeader,
): StyleFile[] {
  const folder = host.path.join(ownFolder, 'output-styles');
  const items = listInside(host, folder).slice(0, MAX_FILES);
  return items.flatMap((item): StyleFile | [] => {
    const path = host.path.join(folder, item.name);
    const read = item.name.endsWith('.md') ? readText(host, path) : undefined;
    if (!read) return [];
    const stem = host.path.basename(path, '.md');
    if ('error' in read) return { name: stem, path, error: read.error };
    const name = headerOf(read).fields.get('name')?.value;
    return { name: (typeof name === 'string' && name) || stem, path, source: read };
  });
}

/** The first of that name that can be read, and why each of the others is not sent. */
export function chooseStyle<Style extends StyleFile>(
  styles: readonly Style[],
  asked: string,
): { chosen?: Style & SourceFile; unsent: FileUse[] } {
  const chosen = styles.find(
    (style): style is Style & SourceFile => style.name === asked && style.source !== undefined,
  );
  const unsent = styles
    .filter((style) => style !== chosen)
    .map(({ name, error, ...file }) => {
      const isAsked = name === asked;
      const reason = isAsked
        ? 'another style of this name comes first'
        : `the output style is not "${name}"`;
      return {
        ...file,
        exclusion: { reason: error ?? reason, isFault: isAsked && error !== undefined },
      };
    });
  return { chosen, unsent };
}

/** The styles that can be asked for, as a list for a message. */
export function listOfStyles(
  styles: readonly StyleFile[],
  builtIn: readonly string[] = [],
): string {
  const names = styles.flatMap(({ name, source }) => (source ? name : []));
  return listOf([...new Set([DEFAULT_STYLE, ...builtIn, ...names])], MAX_STYLES_NAMED);
}
