import type { TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver/node';
import { Lines, textAfter, type FileEdit, type Host } from '../core';
import type { Recoding } from '../protocol';
import type { Buffers } from './buffers';
import { uriOf } from './uris';

type Step = NonNullable<WorkspaceEdit['documentChanges']>[number];

/** Each edit names its document's version, so an editor refuses it once the text has moved on. */
function textEdit(buffers: Buffers, host: Host, { path, edits }: FileEdit): TextDocumentEdit {
  const lines = buffers.linesOf(host, path);
  const version = buffers.documentAt(host, path)?.version ?? null;
  return {
    textDocument: { uri: buffers.uriOf(host, path), version },
    edits: edits.map(({ span, text }) => ({ range: lines.rangeOf(span), newText: text })),
  };
}

/** The file behind a link, since the link itself must not be replaced. */
function fileBehind({ files }: Host, path: string): string {
  const entry = files.stat(path);
  return entry?.isLink ? entry.realPath : path;
}

/**
 * An editor saves a file in the encoding that it came in, so a new file takes its place. The text
 * reaches that only with the next save, and until then the old file must stay on the disk.
 */
function recode(host: Host, change: FileEdit): Step[] {
  const path = fileBehind(host, change.path);
  let backup = `${path}.bak`;
  while (host.files.stat(backup)) backup += '.bak';
  const uri = uriOf(path);
  const range = new Lines('').rangeOf({ start: 0, end: 0 });
  return [
    { kind: 'rename', oldUri: uri, newUri: uriOf(backup) },
    { kind: 'create', uri },
    { textDocument: { uri, version: null }, edits: [{ range, newText: textAfter(change) }] },
  ];
}

function stepsOf(buffers: Buffers, host: Host, change: FileEdit): Step[] {
  const { path, source, edits, renamedFrom, isDeleted, isRecoded } = change;
  if (isRecoded) return recode(host, change);
  if (!source) {
    return [{ kind: 'create', uri: buffers.uriOf(host, path) }, textEdit(buffers, host, change)];
  }
  if (isDeleted) {
    if (!buffers.isUnsaved(path)) return [{ kind: 'delete', uri: uriOf(path) }];
    // Undoing a deletion brings back only what was saved.
    const span = { start: 0, end: source.text.length };
    return [textEdit(buffers, host, { path, edits: [{ span, text: '' }] })];
  }
  if (renamedFrom === undefined) return [textEdit(buffers, host, change)];
  return [
    ...(edits.length > 0 ? [textEdit(buffers, host, { path: renamedFrom, edits })] : []),
    // Never with `overwrite`: where case is ignored, the file to overwrite is this one.
    { kind: 'rename', oldUri: uriOf(renamedFrom), newUri: uriOf(path) },
  ];
}

export const toWorkspaceEdit = (
  buffers: Buffers,
  host: Host,
  changes: readonly FileEdit[],
): WorkspaceEdit => ({
  documentChanges: changes.flatMap((change) => stepsOf(buffers, host, change)),
});

/** For an editor that can write a file's bytes itself, and so needs no copy of the old ones. */
export function toRecoding(host: Host, [change]: readonly FileEdit[]): Recoding | undefined {
  if (!change?.isRecoded) return undefined;
  return { uri: uriOf(fileBehind(host, change.path)), text: textAfter(change) };
}
