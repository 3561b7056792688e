import {
  CodeActionKind,
  CodeActionTriggerKind,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type CreateFile,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { distinct, fixesAt, movesFor, type FileEdit, type Fix, type Host } from '../core';
import type { Buffers } from './buffers';
import { toDiagnostic } from './diagnostics';
import { pathOf } from './uris';
import type { Window } from './window';

const MOVE_KIND = 'refactor.move';
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, MOVE_KIND];

/** Each edit names its document's version, so an editor refuses it once the text has moved on. */
function toWorkspaceEdit(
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

export function codeActions(
  window: Window,
  capabilities: ClientCapabilities,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const given = pathOf(textDocument.uri);
  if (given === undefined) return [];
  const found = window.fileAt(given);
  if (!found) return [];
  const { buffers } = window;
  const { inspection, file } = found;
  const { host } = inspection;
  const place = { path: file.path, span: buffers.linesOf(host, file.path).spanOf(range) };

  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  // A light bulb on every selection would be noise, and each move costs a proof.
  const isAsked = context.triggerKind !== CodeActionTriggerKind.Automatic;
  const fixes = distinct([
    ...(isWanted(CodeActionKind.QuickFix) ? fixesAt(inspection, place) : []),
    ...(isWanted(MOVE_KIND) && isAsked ? movesFor(inspection, place) : []),
  ]);

  const toAction = ({ title, changes, disabled, findings, isPreferred }: Fix): CodeAction => ({
    title,
    kind: findings ? CodeActionKind.QuickFix : MOVE_KIND,
    diagnostics: findings?.map((finding) => toDiagnostic(buffers, host, finding)),
    ...(disabled
      ? { disabled: { reason: disabled } }
      : { isPreferred, edit: toWorkspaceEdit(buffers, host, changes) }),
  });
  const showsDisabled = capabilities.textDocument?.codeAction?.disabledSupport;
  return fixes.filter(({ disabled }) => showsDisabled || !disabled).map(toAction);
}
