import type { CreateFile, TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver/node';
import type { FileEdit, Host } from '../core';
import type { Buffers } from './buffers';

/** Each edit names its document's version, so an editor refuses it once the text has moved on. */
export function toWorkspaceEdit(
  buffers: Buffers,
  host: Host,
  changes: readonly FileEdit[],
): WorkspaceEdit {
  const steps = changes.flatMap(({ path, source, edits }): (CreateFile | TextDocumentEdit)[] => {
    const uri = buffers.uriOf(host, path);
    const lines = buffers.linesOf(host, path);
    const edit = {
      textDocument: { uri, version: buffers.documentAt(host, path)?.version ?? null },
      edits: edits.map(({ span, text }) => ({ range: lines.rangeOf(span), newText: text })),
    };
    return source ? [edit] : [{ kind: 'create', uri }, edit];
  });
  return { documentChanges: steps };
}
