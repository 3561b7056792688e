import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type Command,
  type CodeActionParams,
} from 'vscode-languageserver/node';
import {
  distinct,
  findingsAt,
  FIT,
  isPreferred,
  isSamePlace,
  fixesAt,
  refactoringsAt,
  type Fix,
  type FolderModel,
  type Inspection,
} from '../core';
import { toDiagnostic } from './diagnostics';
import { pathOf } from './uris';
import type { Context } from './context';
import { APPLY_FIX } from '../protocol';
import { plainEdit, whyNotInEditor } from './fix-command';
import { gated, type OfferedFix } from './offered-fixes';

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
    title: offer.fix.title,
    command: APPLY_FIX,
    arguments: [offeredFixes.add(offer)],
  });
  const usable = offers.filter(({ fix }) => !fix.disabled);
  const reasons = support.applyEdit ? whyNotOffered(model, offers) : [];
  if (!support.actionLiterals) {
    return support.applyEdit ? [...usable, ...reasons].map(toCommand) : [];
  }

  // An editor may resolve an action as soon as it has focus, so only a command runs late enough.
  const effectOf = (offer: OfferedFix): Partial<CodeAction> => {
    if (support.applyEdit) return { command: toCommand(offer) };
    if (support.resolvesEdits) return { data: offeredFixes.add(offer) };
    return { edit: plainEdit(server, host, offer.fix.changes) };
  };
  const toAction = (offer: OfferedFix): CodeAction => {
    const { title, disabled, findings } = offer.fix;
    return {
      title,
      kind: findings ? CodeActionKind.QuickFix : MOVE_KIND,
      diagnostics: findings?.map((finding) => toDiagnostic(openDocuments, host, finding)),
      ...(disabled
        ? { disabled: { reason: disabled } }
        : { isPreferred: isPreferred(offer.fix), ...effectOf(offer) }),
    };
  };
  const title = `${FIT}, choosing what stays…`;
  const { chooseCommand } = server;
  const choosing =
    chooseCommand && usable.some(({ fix }) => fix.title.startsWith(FIT))
      ? [{ title, command: chooseCommand, arguments: [textDocument.uri, range] }]
      : [];
  return [
    ...(support.disabledActions ? offers : usable).map(toAction),
    ...[...choosing, ...reasons.map(toCommand)].map((command) => ({
      title: command.title,
      kind: CodeActionKind.QuickFix,
      command,
    })),
  ];
}

/** Editors hide a disabled quick fix beside one that works. Taking this entry shows the reasons. */
function whyNotOffered(model: FolderModel, offers: readonly OfferedFix[]): OfferedFix[] {
  const refused = offers.flatMap(({ fix }) => (fix.disabled && fix.findings ? fix : []));
  const names = [...new Set(refused.map(nameOf))];
  if (names.length === 0) return [];
  const reasons = new Set(refused.map((fix) => `${nameOf(fix)} is not offered. ${fix.disabled}`));
  const fix = {
    title: `Why not ${names.join(' or ')}?`,
    changes: [],
    disabled: [...reasons].join(' '),
  };
  return [{ proposed: fix, fix, root: model.options.root }];
}

const nameOf = ({ title }: Fix): string => `"${title.split(/ \(|[:,] /)[0]}"`;
