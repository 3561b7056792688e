import { MarkupKind, type ClientCapabilities, type Connection } from 'vscode-languageserver/node';
import { fileSummary, hasPlaceholders, hoverAt, renderPrompt, totalsOf } from '../core';
import type { Requests } from '../protocol';
import { codeActions } from './code-actions';
import { overviewOf, workspaceAt } from './overview';
import type { Settings } from './settings';
import { pathOf } from './uris';
import type { FoundFile, Window } from './window';

export interface Context {
  readonly window: Window;
  readonly settings: Settings;
  readonly capabilities: ClientCapabilities;
  readonly lensCommand?: string;
  /** Resolves once the latest settings are in, so that an answer never reflects older ones. */
  readonly whenConfigured: () => Promise<void>;
}

/** Everything that the editor asks for. Each answer is only a view of the window's inspections. */
export function answerRequests(connection: Connection, context: Context): void {
  const { window, settings, capabilities, lensCommand = '', whenConfigured } = context;
  const { buffers } = window;

  async function fileAt(uri: string): Promise<FoundFile | undefined> {
    await whenConfigured();
    const path = pathOf(uri);
    return path === undefined ? undefined : window.fileAt(path);
  }

  function onRequest<Method extends keyof Requests>(
    method: Method,
    answer: (params: Requests[Method]['params']) => Promise<Requests[Method]['result']>,
  ): void {
    connection.onRequest(method, answer);
  }

  connection.onHover(async ({ textDocument, position }) => {
    const found = await fileAt(textDocument.uri);
    if (!found || !settings.isOn(found.root, 'hover')) return null;
    const lines = buffers.linesOf(found.inspection.host, found.file.path);
    const hover = hoverAt(found.inspection, found.file, lines.offsetAt(position));
    if (!hover) return null;
    return {
      contents: { kind: MarkupKind.Markdown, value: hover.markdown },
      range: lines.rangeOf(hover.span),
    };
  });

  connection.onCodeLens(async ({ textDocument }) => {
    const found = await fileAt(textDocument.uri);
    if (!found || !settings.isOn(found.root, 'codeLens')) return [];
    const top = { line: 0, character: 0 };
    const title = fileSummary(found.inspection, found.file);
    return [{ range: { start: top, end: top }, command: { title, command: lensCommand } }];
  });

  connection.onCodeAction(async (params) => {
    await whenConfigured();
    return codeActions(window, capabilities, params);
  });

  onRequest('promptInspector/overview', async ({ uris }) => {
    await whenConfigured();
    const found =
      uris.map((uri) => workspaceAt(window, uri)).find(Boolean) ?? window.workspaces()[0];
    return found ? overviewOf(window, found) : null;
  });

  onRequest('promptInspector/prompt', async ({ uri, part }) => {
    await whenConfigured();
    const inspection = workspaceAt(window, uri)?.inspection;
    if (!inspection) return null;
    return {
      text: renderPrompt(inspection, part),
      harnessName: inspection.harness.name,
      hasPlaceholders: hasPlaceholders(inspection.assembly, part),
    };
  });

  onRequest('promptInspector/totals', async ({ uri, selections }) => {
    const found = await fileAt(uri);
    if (!found) return null;
    const lines = buffers.linesOf(found.inspection.host, found.file.path);
    return totalsOf(
      found.inspection,
      found.file,
      selections.map((range) => lines.spanOf(range)),
    );
  });
}
