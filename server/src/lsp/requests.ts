import {
  CompletionItemKind,
  MarkupKind,
  type ClientCapabilities,
  type Connection,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { completionsAt, fileSummary, hoverAt, type Lines } from '../core';
import { codeActions } from './code-actions';
import { answerCustomRequests } from './custom-requests';
import type { Plans } from './plans';
import type { Settings } from './settings';
import { pathOf } from './uris';
import type { FoundFile, Window } from './window';

export interface Context {
  readonly window: Window;
  readonly settings: Settings;
  readonly plans: Plans;
  readonly capabilities: ClientCapabilities;
  readonly lensCommand?: string;
  /** Resolves once the latest settings are in, so that an answer never reflects older ones. */
  readonly whenConfigured: () => Promise<void>;
  /** The sidebar may have looked at more of the disk. */
  readonly keepWatching: () => void;
}

/** Everything that the editor asks for. Each answer is only a view of the window's inspections. */
export function answerRequests(connection: Connection, context: Context): void {
  const { window, settings, capabilities, lensCommand = '', whenConfigured } = context;
  const { buffers } = window;

  async function fileOf({
    uri,
  }: TextDocumentIdentifier): Promise<(FoundFile & { lines: Lines }) | undefined> {
    await whenConfigured();
    const found = window.fileOfAnyAt(pathOf(uri));
    return found && { ...found, lines: buffers.linesOf(found.inspection.host, found.file.path) };
  }

  connection.onHover(async ({ textDocument, position }) => {
    const found = await fileOf(textDocument);
    if (!found || !settings.isOn(found.root, 'hover')) return null;
    const hover = hoverAt(found.inspection, found.file, found.lines.offsetAt(position));
    if (!hover) return null;
    return {
      contents: { kind: MarkupKind.Markdown, value: hover.markdown },
      range: found.lines.rangeOf(hover.span),
    };
  });

  connection.onCodeLens(async ({ textDocument }) => {
    const found = await fileOf(textDocument);
    if (!found || !settings.isOn(found.root, 'codeLens')) return [];
    const top = { line: 0, character: 0 };
    const title = fileSummary(found.inspection, found.file);
    return [{ range: { start: top, end: top }, command: { title, command: lensCommand } }];
  });

  connection.onDocumentLinks(async ({ textDocument }) => {
    const found = await fileOf(textDocument);
    if (!found) return [];
    return (found.file.links ?? []).map(({ span, target }) => ({
      range: found.lines.rangeOf(span),
      target: buffers.uriOf(found.inspection.host, target),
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
    await whenConfigured();
    return codeActions(window, capabilities, params);
  });

  answerCustomRequests(connection, window, context.plans, context);
}
