// Times a keystroke in the built server, over standard input and output, on a 25 KB workspace.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { createMessageConnection } from 'vscode-languageserver/node';

const KILOBYTES = { 'AGENTS.md': 10, 'SOUL.md': 4, 'IDENTITY.md': 1, 'USER.md': 2, 'MEMORY.md': 8 };
const KEYSTROKES = 1000;
const CLI = path.resolve('dist/cli.js');

function prose(size, seed) {
  const sentences = fc.sample(fc.lorem({ mode: 'sentences', maxCount: 1 }), {
    seed,
    numRuns: 2000,
  });
  const starts = ['\n## ', '\n', '', '\n- ', '- ', '- '];
  return sentences
    .map((text, n) => `${starts[n % starts.length]}${text}\n`)
    .join('')
    .slice(0, size);
}

async function report(name, runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const at = (share) => times.sort((a, b) => a - b)[Math.floor(share * runs)].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
}

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-'));
for (const [name, size] of Object.entries(KILOBYTES))
  fs.writeFileSync(path.join(root, name), prose(1000 * size, size));
const env = { HOME: root, USERPROFILE: root };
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
await connection.sendRequest('initialize', {
  processId: null,
  rootUri: pathToFileURL(root).href,
  capabilities: {},
});
await connection.sendNotification('initialized', {});
const text = fs.readFileSync(new URL(uri), 'utf8');
await connection.sendNotification('textDocument/didOpen', {
  textDocument: { uri, languageId: 'markdown', version, text },
});

function keystroke() {
  const at = { line: 3 + 9 * (version++ % 20), character: 6 };
  const contentChanges = [{ range: { start: at, end: at }, text: version % 5 ? 'a' : ' ' }];
  connection.sendNotification('textDocument/didChange', {
    textDocument: { uri, version },
    contentChanges,
  });
  return new Promise((resolve) => (onAnswered = resolve));
}
const tree = () => connection.sendRequest('promptInspector/overview', { uris: [] });

console.log(`${os.cpus().length} x ${os.cpus()[0].model}, Node ${process.version}`);
await report('Keystroke to diagnostics', KEYSTROKES, keystroke);
await tree();
await report('Keystroke to the tree, with token counts', KEYSTROKES, () => keystroke().then(tree));

const trace = path.join(root, '.openclaw', 'logs', 'cache-trace.jsonl');
const system = `${prose(25_000, 3)}\n# Project Context\n## ${path.join(root, 'SOUL.md')}\nCalm.\n<!-- OPENCLAW_CACHE_BOUNDARY -->\n${prose(5000, 5)}`;
fs.mkdirSync(path.dirname(trace), { recursive: true });
fs.writeFileSync(trace, '');
fs.truncateSync(trace, 2 ** 30);
fs.appendFileSync(trace, `\n${JSON.stringify({ stage: 'stream:context', system })}\n`);
await connection.sendNotification('textDocument/didSave', { textDocument: { uri } });
assert.ok((await tree()).rows.some(({ kind }) => kind === 'capture'));
await report('The same, with a capture in a 1 GiB trace', KEYSTROKES, () => keystroke().then(tree));
fs.rmSync(trace);
server.kill();
await report('check, whole process', 20, () =>
  spawnSync(process.execPath, [CLI, 'check', root], { env }),
);
await report('An empty Node process', 20, () => spawnSync(process.execPath, ['-e', ''], { env }));
fs.rmSync(root, { recursive: true, maxRetries: 5 });
