// Keystrokes to the built server, over standard input and output.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { createMessageConnection } from 'vscode-languageserver/node';
import { sideBySide } from './timing.mjs';
import { CLI, inWorkspace, prose } from './workspace.mjs';

const TYPED = 'keep answers short ';

/** An editor with AGENTS.md open. It types a phrase into one line after another, and erases it. */
async function withEditor({ root, env }, use) {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(path.join(root, 'AGENTS.md')).href;
  let version = 1;
  let onAnswered;
  connection.onNotification(
    'textDocument/publishDiagnostics',
    (params) => params.version === version && onAnswered?.(),
  );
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
  const tree = () => connection.sendRequest('promptInspector/overview', { uris: [] });
  const save = () => connection.sendNotification('textDocument/didSave', { textDocument: { uri } });
  const megabytes = () => Math.round(execFileSync('ps', ['-o', 'rss=', '-p', server.pid]) / 1024);
  try {
    return await use({ keystroke, tree, save, megabytes });
  } finally {
    await connection.sendRequest('shutdown');
    await connection.sendNotification('exit');
    await new Promise((resolve) => server.on('exit', resolve));
  }
}

const inEditor = (kilobytes, use) =>
  inWorkspace(kilobytes, (folder) => withEditor(folder, (editor) => use({ ...folder, ...editor })));

export async function diagnostics() {
  for (const [kilobytes, runs] of [
    [25, 1000],
    [250, 300],
    [2500, 40],
  ]) {
    await inEditor(kilobytes, ({ keystroke, text }) => {
      countTokens(text);
      return sideBySide(runs, {
        [`Keystroke to diagnostics, ${kilobytes} KB`]: keystroke,
        'One warm token count of that text': () => countTokens(text),
      });
    });
  }
}

function writeTrace(root) {
  const trace = path.join(root, '.openclaw', 'logs', 'cache-trace.jsonl');
  const system = `${prose(25_000, 3)}\n# Project Context\n## ${path.join(root, 'SOUL.md')}\nCalm.\n<!-- OPENCLAW_CACHE_BOUNDARY -->\n${prose(5000, 5)}`;
  fs.mkdirSync(path.dirname(trace), { recursive: true });
  fs.writeFileSync(trace, '');
  fs.truncateSync(trace, 2 ** 30);
  fs.appendFileSync(trace, `\n${JSON.stringify({ stage: 'stream:context', system })}\n`);
}

export const tree = () =>
  inEditor(25, async ({ root, keystroke, tree, save }) => {
    const update = () => keystroke().then(tree);
    await tree();
    await sideBySide(1000, { 'Keystroke to the tree with token counts, 25 KB': update });
    writeTrace(root);
    await save();
    assert.ok((await tree()).rows.some(({ kind }) => kind === 'capture'));
    await sideBySide(1000, { 'The same with a capture in a 1 GiB trace': update });
  });

export const memory = () =>
  inEditor(25, async ({ keystroke, tree, megabytes }) => {
    const sizes = [];
    for (let edit = 1; edit <= 10_000; edit++) {
      await keystroke().then(tree);
      if (edit === 1 || edit % 2000 === 0) sizes.push(megabytes());
    }
    console.log(`  Resident size with the tokenizer, every 2,000 edits: ${sizes.join(', ')} MB`);
  });
