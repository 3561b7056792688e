import {
  CodeActionKind,
  CodeActionTriggerKind,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
} from 'vscode-languageserver/node';
import { distinct, findingsAt, fixesAt, movesFor, type Fix, type Inspection } from '../core';
import { toDiagnostic } from './diagnostics';
import { pathOf } from './uris';
import type { Window } from './window';
import { toRecoding, toWorkspaceEdit } from './workspace-edit';

const MOVE_KIND = 'refactor.move';
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, MOVE_KIND];

/** A finding may be in a config, which is no input of the prompt, or hold only in another folder. */
function placesOf(window: Window, path: string): { inspection: Inspection; path: string }[] {
  const found = window.fileOfAnyAt(path);
  const others = window
    .launches()
    .filter(({ inspection }) => inspection.findings.some((finding) => finding.path === path))
    .map(({ inspection }) => ({ inspection, path }));
  return found ? [{ inspection: found.inspection, path: found.file.path }, ...others] : others;
}

export function codeActions(
  window: Window,
  capabilities: ClientCapabilities,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const { buffers } = window;
  const places = placesOf(window, pathOf(textDocument.uri) ?? '').map(({ inspection, path }) => ({
    inspection,
    place: { path, span: buffers.linesOf(inspection.host, path).spanOf(range) },
  }));
  const found =
    places.find(({ inspection, place }) => findingsAt(inspection, place).length > 0) ?? places[0];
  if (!found) return [];
  const { inspection, place } = found;
  const { host } = inspection;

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
