import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { CLI, scratch } from './scratch.mjs';

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** What most editors can do with fixes and hovers. A test's own capabilities are laid over these. */
const USUAL = {
  workspace: {
    applyEdit: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
};

const withUsual = ({ workspace, textDocument, ...others } = {}) => ({
  ...others,
  workspace: { ...USUAL.workspace, ...workspace },
  textDocument: { ...USUAL.textDocument, ...textDocument },
});

/** The built server over standard input and output, and just enough of an editor to drive it. */
export async function startEditor(
  files,
  { settings, sections, prepare, answers, ...initialize } = {},
) {
  const folder = scratch(files);
  prepare?.(folder);
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    env: { ...folder.env, PATH: process.env.PATH },
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  onTestFinished(async () => {
    await connection.sendRequest('shutdown').catch(() => 'The test has shut it down itself.');
    await Promise.all([once(child, 'exit'), connection.sendNotification('exit')]);
    connection.dispose();
  });

  const received = [];
  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onUnhandledProgress((params) => received.push({ method: '$/progress', params }));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    if (method === 'workspace/configuration')
      return params.items.map(({ section }) =>
        section === 'promptInspector' ? settings : sections?.[section],
      );
    return answers?.[method] ?? null;
  });
  connection.listen();
  const uriOf = (name) => pathToFileURL(folder.at(name)).href;
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: uriOf('.'),
    ...initialize,
    capabilities: withUsual(initialize.capabilities),
  });
  await connection.sendNotification('initialized', {});

  const versions = new Map();
  const all = (wanted) =>
    received.filter(({ method }) => method === wanted).map(({ params }) => params);
  const published = (name) =>
    all('textDocument/publishDiagnostics').filter(({ uri }) => uri === uriOf(name));
  return {
    ...folder,
    uriOf,
    all,
    published,
    notify: (method, params) => connection.sendNotification(method, params),
    request: (method, params) => connection.sendRequest(method, params),
    ask: (method, name, params) =>
      connection.sendRequest(method, { textDocument: { uri: uriOf(name) }, ...params }),
    /** Runs a code action's command, and gives the edit that the server then asks for. */
    async take({ command }) {
      const { length } = all('workspace/applyEdit');
      await connection.sendRequest('workspace/executeCommand', command);
      return all('workspace/applyEdit')[length]?.edit;
    },
    codes: (name) =>
      published(name)
        .at(-1)
        ?.diagnostics.map(({ code }) => code),
    open(name, text = files[name]) {
      versions.set(name, 1);
      const textDocument = { uri: uriOf(name), languageId: 'markdown', version: 1, text };
      return connection.sendNotification('textDocument/didOpen', { textDocument });
    },
    type(name, text) {
      versions.set(name, versions.get(name) + 1);
      const textDocument = { uri: uriOf(name), version: versions.get(name) };
      return connection.sendNotification('textDocument/didChange', {
        textDocument,
        contentChanges: [{ text }],
      });
    },
    close: (name) =>
      connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(name) } }),
  };
}
