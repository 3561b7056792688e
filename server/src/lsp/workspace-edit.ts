import type { TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver/node';
import { type FileEdit, type Host } from '../core';
import type { ClientSupport } from './client-support';
import type { OpenDocuments } from './open-documents';
import { uriOf } from './uris';

type Step = NonNullable<WorkspaceEdit['documentChanges']>[number];

/** Each edit names its document's version, so an editor refuses it once the text has moved on. */
function textEdit(
  openDocuments: OpenDocuments,
  host: Host,
  { path, edits }: FileEdit,
): TextDocumentEdit {
  const lines = openDocuments.linesOf(host, path);
  const version = openDocuments.documentAt(host, path)?.version ?? null;
  return {
    textDocument: { uri: openDocuments.uriOf(host, path), version },
    edits: edits.map(({ span, text }) => ({ range: lines.rangeOf(span), newText: text })),
  };
}

function stepsOf(openDocuments: OpenDocuments, host: Host, change: FileEdit): Step[] {
  const { path, source, edits, renamedFrom, isDeleted } = change;
  if (!source) {
    return [
      { kind: 'create', uri: openDocuments.uriOf(host, path) },
      textEdit(openDocuments, host, change),
    ];
  }
  if (isDeleted) return [{ kind: 'delete', uri: uriOf(path) }];
  if (renamedFrom === undefined) return [textEdit(openDocuments, host, change)];
  return [
    ...(edits.length > 0 ? [textEdit(openDocuments, host, { path: renamedFrom, edits })] : []),
    // Never with `overwrite`: where case is ignored, the file to overwrite is this one.
    { kind: 'rename', oldUri: uriOf(renamedFrom), newUri: uriOf(path) },
  ];
}

/** Why that editor could not make these changes, as a sentence. */
export function whyUnsupported(
  openDocuments: OpenDocuments,
  host: Host,
  changes: readonly FileEdit[],
  { fileOperations }: ClientSupport,
): string | undefined {
  const lacking = changes
    .flatMap((change) => stepsOf(openDocuments, host, change))
    .flatMap((step) => ('kind' in step ? step.kind : []))
    .find((kind) => !fileOperations.includes(kind));
  return lacking && `This editor cannot ${lacking} a file for a language server.`;
}

export function toWorkspaceEdit(
  openDocuments: OpenDocuments,
  host: Host,
  changes: readonly FileEdit[],
  { documentChanges }: Pick<ClientSupport, 'documentChanges'> = { documentChanges: true },
): WorkspaceEdit {
  const steps = changes.flatMap((change) => stepsOf(openDocuments, host, change));
  if (documentChanges) return { documentChanges: steps };
  const edits = steps.flatMap((step) =>
    'kind' in step ? [] : [[step.textDocument.uri, step.edits]],
  );
  return { changes: Object.fromEntries(edits) as WorkspaceEdit['changes'] };
}
