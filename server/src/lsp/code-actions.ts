import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type Command,
  type CodeActionParams,
} from 'vscode-languageserver/node';
import {
  abbreviate,
  beginningOf,
  distinct,
  findingsAt,
  FIT,
  isIgnoring,
  isPreferred,
  MAX_MENU_FIXES,
  menuOf,
  menuTitleOf,
  isSamePlace,
  fixesAt,
  refactoringsAt,
  type FolderModel,
  type Inspection,
} from '../core';
import { toDiagnostic } from './diagnostics';
import { pathOf } from './uris';
import type { Context } from './context';
import { APPLY_FIX } from '../protocol';
import { plainEdit, whyNotInEditor } from './fix-command';
import { gated, type OfferedFix } from './offered-fixes';

const MAX_NAME_LENGTH = 50;
const MOVE_KIND = 'refactor.move';
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, MOVE_KIND];

/** A finding may be in a config, which is no input of the prompt, or hold only in another folder. */
export function placesOf(
  { state, problems }: Context,
  path: string,
): { model: FolderModel; inspection: Inspection; path: string }[] {
  const found = state.fileAt(path);
  const others = state.models.flatMap((model) =>
    (problems.byFolder.get(model.options.root) ?? [])
      .flatMap(({ occurrences }) => occurrences)
      .filter(({ finding, affected: [{ host }] }) => isSamePlace(host, finding.path, path))
      .map(({ finding, affected: [{ reader }] }) => ({
        model,
        inspection: model.inspect(reader),
        path: finding.path,
      })),
  );
  return found
    ? [{ model: found.model, inspection: found.inspection, path: found.file.path }, ...others]
    : others;
}

export function codeActions(
  server: Context,
  { textDocument, range, context }: CodeActionParams,
): (CodeAction | Command)[] {
  const { state, support, offeredFixes } = server;
  const { openDocuments } = state;
  const places = placesOf(server, pathOf(textDocument.uri) ?? '').map(
    ({ model, inspection, path }) => ({
      model,
      inspection,
      place: { path, span: openDocuments.linesOf(inspection.host, path).spanOf(range) },
    }),
  );
  const found =
    places.find(({ inspection, place }) => findingsAt(inspection, place).length > 0) ?? places[0];
  if (!found) return [];
  const { model, inspection, place } = found;
  const { host } = inspection;

  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  // A light bulb on every selection would be noise, and each move costs a proof.
  const isAsked = context.triggerKind !== CodeActionTriggerKind.Automatic;
  const offers = distinct([
    ...(isWanted(CodeActionKind.QuickFix)
      ? fixesAt(inspection, place, [...server.problems.byFolder.values()].flat())
      : []),
    ...(isWanted(MOVE_KIND) && isAsked ? refactoringsAt(inspection, place) : []),
  ]).map((proposed): OfferedFix => {
    const offer = gated(model, proposed);
    const disabled = offer.fix.disabled ?? whyNotInEditor(server, host, offer.fix.changes);
    return { ...offer, fix: { ...offer.fix, disabled } };
  });

  const toCommand = (offer: OfferedFix): Command => ({
    title: menuTitleOf(offer.fix),
    command: APPLY_FIX,
    arguments: [offeredFixes.add(offer)],
  });
  const menu = menuOf(offers);
  const working = menu.filter(({ fix }) => !fix.disabled && !isIgnoring(fix));
  const title = `${FIT}, choosing what stays…`;
  const { chooseCommand } = server;
  const choosing =
    chooseCommand && working.some(({ fix }) => fix.title.startsWith(FIT))
      ? [{ title, command: chooseCommand, arguments: [textDocument.uri, range] }]
      : [];
  // They come ahead of a second fix of one kind.
  const room = MAX_MENU_FIXES - new Set(working.map(({ fix }) => beginningOf(fix))).size;
  const reasons = support.applyEdit ? whyNotOffered(model, offers) : [];
  const extras = [...choosing, ...reasons.map(toCommand)].slice(0, room);
  const ousted = working.slice(MAX_MENU_FIXES - extras.length);
  const kept = menu.filter((offer) => !ousted.includes(offer));
  const usable = kept.filter(({ fix }) => !fix.disabled);
  if (!support.actionLiterals)
    return support.applyEdit ? [...usable.map(toCommand), ...extras] : [];

  // An editor may resolve an action as soon as it has focus, so only a command runs late enough.
  const effectOf = (offer: OfferedFix): Partial<CodeAction> => {
    if (support.applyEdit) return { command: toCommand(offer) };
    if (support.resolvesEdits) return { data: offeredFixes.add(offer) };
    return { edit: plainEdit(server, host, offer.fix.changes) };
  };
  const toAction = (offer: OfferedFix): CodeAction => {
    const { disabled, findings } = offer.fix;
    return {
      title: menuTitleOf(offer.fix),
      kind: findings ? CodeActionKind.QuickFix : MOVE_KIND,
      diagnostics: findings?.map((finding) => toDiagnostic(openDocuments, host, finding)),
      ...(disabled
        ? { disabled: { reason: disabled } }
        : { isPreferred: isPreferred(offer.fix), ...effectOf(offer) }),
    };
  };
  const shown = support.disabledActions ? kept : usable;
  return [
    ...shown.filter(({ fix }) => !isIgnoring(fix)).map(toAction),
    ...extras.map((command) => ({ title: command.title, kind: CodeActionKind.QuickFix, command })),
    ...shown.filter(({ fix }) => isIgnoring(fix)).map(toAction),
  ];
}

/** Editors hide a disabled quick fix beside one that works. Taking this entry shows the reasons. */
function whyNotOffered(model: FolderModel, offers: readonly OfferedFix[]): OfferedFix[] {
  const refused = offers.flatMap(({ fix }) => (fix.disabled && fix.findings ? fix : []));
  const names = [...new Set(refused.map((fix) => abbreviate(beginningOf(fix), MAX_NAME_LENGTH)))];
  if (names.length === 0) return [];
  const reasons = new Set(
    refused.map((fix) => `"${beginningOf(fix)}" is not offered. ${fix.disabled}`),
  );
  const fix = {
    title: `Why not "${names[0]}"${names.length > 1 ? ` or ${names.length - 1} more` : ''}?`,
    changes: [],
    disabled: [...reasons].join(' '),
  };
  return [{ proposed: fix, fix, root: model.options.root }];
}
