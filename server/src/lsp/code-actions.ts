import {
  CodeActionKind,
  CodeActionTriggerKind,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
} from 'vscode-languageserver/node';
import { distinct, fixesAt, movesFor, type Fix, type Inspection } from '../core';
import { toDiagnostic } from './diagnostics';
import { pathOf } from './uris';
import type { Window } from './window';
import { toRecoding, toWorkspaceEdit } from './workspace-edit';

const MOVE_KIND = 'refactor.move';
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, MOVE_KIND];

/** A finding may be in a config or the project file, which is no input of the prompt. */
function placeOf(
  window: Window,
  path: string | undefined,
): { inspection: Inspection; path: string } | undefined {
  const found = window.fileAt(path);
  if (found) return { inspection: found.inspection, path: found.file.path };
  const other = window
    .workspaces()
    .find(({ inspection }) => inspection.findings.some((finding) => finding.path === path));
  return other && path !== undefined ? { inspection: other.inspection, path } : undefined;
}

export function codeActions(
  window: Window,
  capabilities: ClientCapabilities,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const found = placeOf(window, pathOf(textDocument.uri));
  if (!found) return [];
  const { buffers } = window;
  const { inspection, path } = found;
  const { host } = inspection;
  const place = { path, span: buffers.linesOf(host, path).spanOf(range) };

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
      : {
          isPreferred,
          edit: toWorkspaceEdit(buffers, host, changes),
          data: toRecoding(host, changes),
        }),
  });
  const showsDisabled = capabilities.textDocument?.codeAction?.disabledSupport;
  return fixes.filter(({ disabled }) => showsDisabled || !disabled).map(toAction);
}
