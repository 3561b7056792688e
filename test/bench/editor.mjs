// Stands in for an editor: talks to the built server over standard input and output.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { CLI } from './workspace.mjs';

const TYPED = 'keep answers short ';

/** An editor with that file open. It types a phrase into one line after another, and erases it. */
export async function withEditor({ root, env }, file, use) {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(path.join(root, file)).href;
  let version = 1;
  let onAnswered;
  const waiting = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    if (params.version === version) onAnswered?.();
    waiting.get(params.uri)?.();
  });
  connection.listen();
  const rootUri = pathToFileURL(root).href;
  await connection.sendRequest('initialize', { processId: null, rootUri, capabilities: {} });
  await connection.sendNotification('initialized', {});
  const text = fs.readFileSync(new URL(uri), 'utf8');
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'markdown', version, text },
  });

  function keystroke() {
    const [phrase, typed] = [
      Math.floor((version - 1) / (TYPED.length + 1)),
      (version - 1) % (TYPED.length + 1),
    ];
    const at = (character) => ({ line: 5 + 9 * (phrase % 15), character });
    const change = TYPED[typed]
      ? {
          range: { start: at(2 + typed), end: at(2 + typed) },
          text: typed ? TYPED[typed] : String.fromCharCode(97 + (phrase % 26)),
        }
      : { range: { start: at(3), end: at(2 + typed) }, text: '' };
    const textDocument = { uri, version: ++version };
    connection.sendNotification('textDocument/didChange', {
      textDocument,
      contentChanges: [change],
    });
    return new Promise((resolve) => (onAnswered = resolve));
  }
  /** Resolves when that other file next gets diagnostics. */
  const published = (name) =>
    new Promise((resolve) => waiting.set(pathToFileURL(path.join(root, name)).href, resolve));
  const tree = () => connection.sendRequest('promptInspector/overview', { uris: [] });
  const save = () => connection.sendNotification('textDocument/didSave', { textDocument: { uri } });
  const megabytes = () => Math.round(execFileSync('ps', ['-o', 'rss=', '-p', server.pid]) / 1024);
  try {
    return await use({ keystroke, published, tree, save, megabytes });
  } finally {
    await connection.sendRequest('shutdown');
    await connection.sendNotification('exit');
    await new Promise((resolve) => server.on('exit', resolve));
  }
}
