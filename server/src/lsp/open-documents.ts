import type { TextDocument } from 'vscode-languageserver-textdocument';
import {
  BOM,
  decode,
  isUtf16,
  Lines,
  linesOf,
  overlay,
  readIfPossible,
  type Host,
  type Location,
  type Range,
  type SourceText,
} from '../core';
import { pathOf, uriOf } from './uris';

interface Buffer {
  readonly document: TextDocument;
  /** The last version at which the file was seen on disk. */
  versionOnDisk?: number;
  /** The file's text on disk when the editor last read or wrote it. */
  base?: string;
  merged?: { version: number; saved?: SourceText; source: SourceText };
}

const withoutReturns = (text: string): string => text.replace(/\r\n?/g, '\n');

/** What the harness would read once the buffer is saved: an editor hides some of a file's bytes. */
function asSaved(shown: string, saved: SourceText | undefined): SourceText {
  if (!saved) return { text: shown, isUtf8: true };
  if (isUtf16(saved)) return { ...saved, shown };
  const text = saved.text.startsWith(BOM) && !shown.startsWith(BOM) ? BOM + shown : shown;
  if (text === saved.text) return saved;
  // An editor evens out mixed line ends when it opens a file, which is no edit yet.
  const isMixed = saved.text.includes('\r') && /(?<!\r)\n|\r(?!\n)/.test(saved.text);
  const isUnedited = isMixed && withoutReturns(text) === withoutReturns(saved.text);
  return isUnedited ? saved : { text, isUtf8: saved.isUtf8 };
}

/** The open documents, laid over the disk. */
export class OpenDocuments {
  private readonly byPath = new Map<string, Buffer>();

  open(document: TextDocument): void {
    const path = pathOf(document.uri);
    if (path !== undefined) this.byPath.set(path, { document });
  }

  close({ uri }: TextDocument): void {
    this.byPath.delete(pathOf(uri) ?? '');
  }

  /** The editor has just read or written that file. */
  synced(disk: Host, path: string): void {
    const buffer = this.byPath.get(path);
    if (buffer) buffer.base = readIfPossible(disk, path)?.text;
  }

  /** Whether another writer has changed the file since, so that saving it would undo that. */
  isBehind(disk: Host, path: string): boolean {
    const buffer = this.bufferAt(disk, path);
    const saved = readIfPossible(disk, path);
    if (!buffer || !saved || saved.text === buffer.base) return false;
    const shown = buffer.document.getText();
    return isUtf16(saved) ? decode(saved)?.text !== shown : asSaved(shown, saved) !== saved;
  }

  get paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** The machine as it would be with every buffer saved, or those at some paths. */
  over(disk: Host, isWanted: (path: string) => boolean = () => true): Host {
    const texts = new Map<string, () => SourceText>();
    for (const [path, buffer] of this.byPath) {
      if (!isWanted(path)) continue;
      const { version } = buffer.document;
      if (disk.files.stat(path)) buffer.versionOnDisk = version;
      // A file deleted under an open tab is gone, until the user types in that tab again.
      else if (buffer.versionOnDisk === version) continue;
      texts.set(path, () => this.sourceOf(buffer, readIfPossible(disk, path)));
    }
    return { ...disk, files: overlay(disk, texts) };
  }

  private sourceOf(buffer: Buffer, saved: SourceText | undefined): SourceText {
    const { document, merged } = buffer;
    if (merged?.version === document.version && merged.saved === saved) return merged.source;
    const source = asSaved(document.getText(), saved);
    if (source === saved && !saved.shown) buffer.base = saved.text;
    buffer.merged = { version: document.version, saved, source };
    return source;
  }

  private bufferAt({ files }: Host, path: string): Buffer | undefined {
    const own = this.byPath.get(path);
    const realPath = own ? undefined : files.stat(path)?.realPath;
    if (realPath === undefined) return own;
    return [...this.byPath].find(([other]) => files.stat(other)?.realPath === realPath)?.[1];
  }

  /** The document that shows this file, under its own name or through a link. */
  documentAt(host: Host, path: string): TextDocument | undefined {
    return this.bufferAt(host, path)?.document;
  }

  /** Whether the file is open with text that is not on the disk. */
  isUnsaved(path: string): boolean {
    const merged = this.byPath.get(path)?.merged;
    return merged !== undefined && merged.source !== merged.saved;
  }

  uriOf(host: Host, path: string): string {
    return this.documentAt(host, path)?.uri ?? uriOf(path);
  }

  /** The file's lines as the editor counts them. Most hide a byte order mark, but not all. */
  linesOf(host: Host, path: string): Lines {
    const source = readIfPossible(host, path);
    if (!source) return new Lines('');
    const showsMark =
      source.text.startsWith(BOM) && this.documentAt(host, path)?.getText().startsWith(BOM);
    return showsMark ? new Lines(source.text, 0) : linesOf(source);
  }

  locate(host: Host, { path, span }: Location): { uri: string; range: Range } {
    return { uri: this.uriOf(host, path), range: this.linesOf(host, path).rangeOf(span) };
  }
}
