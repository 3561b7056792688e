import {
  CompletionItemKind,
  MarkupKind,
  type Connection,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { completionsAt, fileSummary, hoverAt } from '../core';
import { SHOW_DETAILS } from '../protocol';
import { asPlainText } from './client-support';
import { resolveEdit, runFixCommand } from './fix-command';
import { codeActions } from './code-actions';
import { answerCustomRequests } from './custom-requests';
import { pathOf } from './uris';
import type { Context } from './context';

/** Everything that the editor asks for. Each answer is only a view of the window's inspections. */
export function answerRequests(connection: Connection, context: Context): void {
  const { state, settings, lensCommand = '', whenReady } = context;
  const { openDocuments } = state;

  async function fileOf({ uri }: TextDocumentIdentifier) {
    await whenReady();
    const found = state.shownFileAt(pathOf(uri));
    return (
      found && { ...found, lines: openDocuments.linesOf(found.inspection.host, found.file.path) }
    );
  }

  connection.onHover(async ({ textDocument, position }) => {
    const found = await fileOf(textDocument);
    if (!found || !settings.isOn(found.model.options.root, 'hover')) return null;
    const hover = hoverAt(found.shown, found.file, found.lines.offsetAt(position));
    if (!hover) return null;
    // Only our own extension, which names its commands, can follow the link.
    const place = encodeURIComponent(JSON.stringify([textDocument.uri, position])).replace(
      /[()]/g,
      (each) => `%${each.charCodeAt(0).toString(16)}`,
    );
    const link = context.chooseCommand ? ` [Details](command:${SHOW_DETAILS}?${place})` : '';
    return {
      contents: context.support.markdownHovers
        ? { kind: MarkupKind.Markdown, value: hover.markdown + link }
        : { kind: MarkupKind.PlainText, value: asPlainText(hover.markdown) },
      range: found.lines.rangeOf(hover.span),
    };
  });

  connection.onCodeLens(async ({ textDocument }) => {
    const found = await fileOf(textDocument);
    if (!found || !settings.isOn(found.model.options.root, 'codeLens')) return [];
    const top = { line: 0, character: 0 };
    const title = fileSummary(found.shown, found.file);
    return [{ range: { start: top, end: top }, command: { title, command: lensCommand } }];
  });

  connection.onDocumentLinks(async ({ textDocument }) => {
    const found = await fileOf(textDocument);
    if (!found) return [];
    return (found.file.links ?? []).map(({ span, target }) => ({
      range: found.lines.rangeOf(span),
      target: openDocuments.uriOf(found.inspection.host, target),
    }));
  });

  connection.onCompletion(async ({ textDocument, position }) => {
    const found = await fileOf(textDocument);
    if (!found) return [];
    return completionsAt(found.file, found.lines.offsetAt(position)).map(
      ({ name, value, changes, span, text }) => ({
        label: name,
        kind: CompletionItemKind.Variable,
        detail: `Changes ${changes}`,
        documentation: value,
        textEdit: { range: found.lines.rangeOf(span), newText: text },
      }),
    );
  });

  connection.onCodeAction(async (params) => {
    await whenReady();
    return codeActions(context, params);
  });

  connection.onCodeActionResolve(async (action) => {
    await whenReady();
    if (action.data === undefined) return action;
    return { ...action, edit: resolveEdit(connection, context, action.data) };
  });

  connection.onExecuteCommand(async ({ arguments: [id] = [] }) => {
    await whenReady();
    return runFixCommand(connection, context, id);
  });

  answerCustomRequests(connection, context);
}
