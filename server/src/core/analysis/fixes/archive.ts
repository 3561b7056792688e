// The one file that takes a file's old entries, and the one line that points to it.

import { encodingFault } from '../../base/files/encoding';
import { readIfPossible } from '../../base/files/read-text';
import { memoize } from '../../base/memoize';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { isBlank, lineEndOf, linesOf } from '../../base/text/lines';
import { asSource, type SourceText } from '../../base/text/source';
import { textAt, type Span } from '../../base/text/spans';
import { listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { insertion, type Excerpt, type FileEdit, type TextEdit } from '../../model/fix';
import { markerOf } from '../../model/queries';
import { byAge, entriesOf, type MovableEntry } from './entries';
import { departure, gapAfter, inOrder, labelled } from './excerpt';
import { relinked } from './links';
import type { Donor } from './make-room';
import { freePath, pointedPath, whyFolderUnusable } from './out-of-prompt';
import { isFileTitle } from './units';

const POINTER = 'For archived entries';
const TOPICS_NAMED = 3;

export interface Archive {
  readonly path: string;
  /** As a pointer writes it. */
  readonly shown: string;
  /** Absent until it is made. */
  readonly source?: SourceText;
  /** The line that points to it, without its line end. */
  readonly pointer?: Span;
}

/** A file of the archive's name is the archive only if the text points to it. */
export function archiveOf(
  prompt: ResolvedPrompt,
  file: InputFile,
  source: SourceText,
  folder: string,
): Archive {
  const { host } = prompt;
  const mentionOf = (path: string): number => source.text.indexOf(pointedPath(prompt, path));
  const name = `${host.path.parse(file.path).name} archive`;
  const path = freePath(
    prompt,
    folder,
    name,
    (each) => !!host.files.stat(each) && mentionOf(each) < 0,
  );
  const lines = linesOf(source);
  const mention = mentionOf(path);
  return {
    path,
    shown: pointedPath(prompt, path),
    source: readIfPossible(host, path),
    pointer: mention < 0 ? undefined : lines.content(lines.lineAt(mention)),
  };
}

export function whyArchiveUnusable(
  prompt: ResolvedPrompt,
  { file, source, folder }: Donor,
): string | undefined {
  const archive = archiveOf(prompt, file, source, folder);
  const fault = archive.source
    ? encodingFault(archive.source)
    : prompt.host.files.stat(archive.path) && 'it cannot be read';
  return (
    whyFolderUnusable(prompt, folder) ?? (fault && `${archive.shown} cannot take it: ${fault}.`)
  );
}

/** "from 2026-01-04 to 2026-03-01 and on Boats and Docks". Empty when nothing can be said. */
export function describeEntries(
  entries: readonly MovableEntry[],
  mostTopics = TOPICS_NAMED,
): string {
  const dates = byAge(entries).map(({ date }) => date?.written);
  const [first, last] = [dates[0], dates.at(-1)];
  const topics = [...new Set(entries.flatMap(({ date, topic }) => (date || !topic ? [] : topic)))];
  const range = first === last ? `of ${first}` : `from ${first} to ${last}`;
  return [first && range, topics.length > 0 && `on ${listOf(topics, mostTopics)}`]
    .filter(Boolean)
    .join(' and ');
}

/** Before the first entry, where no cut reaches it and no heading claims it. */
function newPointer({ assembly }: ResolvedPrompt, source: SourceText, line: string): TextEdit {
  const outline = outlineOf(source);
  const [title] = outline.headings;
  const first = outline.blocks.find(
    (block) =>
      block.kind !== 'front-matter' &&
      !(block.start === title?.start && isFileTitle(outline, title)) &&
      textAt(source.text, block).trim() !== markerOf(assembly),
  );
  const lines = linesOf(source);
  const number = lines.lineAt(first?.start ?? 0);
  const lineEnd = lineEndOf(source.text);
  const gap = number > 0 && !isBlank(lines.textOf(number - 1)) ? lineEnd : '';
  return insertion(lines.startOf(number), gap + line + lineEnd + lineEnd);
}

const archivesFor = memoize((prompt: ResolvedPrompt) =>
  memoize(({ file, source, folder, grain }: Donor) => {
    const archive = archiveOf(prompt, file, source, folder);
    return { archive, archived: archive.source ? entriesOf(archive.source, grain) : [] };
  }),
);

/** Adds the entries to the archive, and has the pointer say what is then there. */
export function changesToArchive(
  prompt: ResolvedPrompt,
  donor: Donor,
  excerpt: Excerpt,
  leaving: readonly MovableEntry[],
): [FileEdit, FileEdit] {
  const { file, source } = donor;
  const { archive, archived } = archivesFor(prompt)(donor);
  const { path, shown, pointer, source: old = asSource('') } = archive;
  const to = { host: prompt.host, path };
  const lineEnd = lineEndOf(old.text || source.text);
  const lastLabel = outlineOf(old).headings.at(-1)?.title;
  const added = gapAfter(old, lineEnd) + labelled(excerpt, lineEnd, to, `## ${lastLabel}`);
  const arrival = [
    ...relinked(excerpt, to, { path, source: old }),
    insertion(old.text.length, added),
  ];

  const line = `${`${POINTER} ${describeEntries([...archived, ...leaving])}`.trim()}, read \`${shown}\`.`;
  const edits = departure(excerpt, to);
  if (!pointer) edits.push(newPointer(prompt, source, line));
  // A pointer in the user's own words stays as it is.
  else if (textAt(source.text, pointer).startsWith(POINTER))
    edits.push({ span: pointer, text: line });
  return [
    { path, source: archive.source, edits: arrival },
    { path: file.path, source, edits: inOrder(edits) },
  ];
}
