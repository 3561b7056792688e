import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { servePage } from './page-server.mjs';

const MAX_RUN_MS = 900_000;
/** The workbench sends its own chatter down the same channel. */
const SUITE_OUTPUT = /^(ok|not ok|\w*Error)\b/;
/** Each step deletes a watched folder, and code-server ships without the signing module. */
const HARMLESS = /watched path got deleted|^File not found: .*vsda/;
const OFFLINE = ['--disable-gpu', '--disable-quic', '--disable-background-networking'];

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, 'chromium'),
  );
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error('There is no chromium on PATH. Install it, or set CHROMIUM.');
  return found;
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    server.on('error', reject);
    server.on('exit', () => reject(new Error(`code-server did not start:\n${output}`)));
    server.stdout.on('data', (data) => {
      const [, address] = /listening on (http:\S+)/.exec((output += data)) ?? [];
      if (address) resolve(new URL(address));
    });
  });
}

/** As on the desktop. In a browser files save themselves, at a moment that no step can know. */
function turnAutoSaveOff(userData) {
  const settings = path.join(userData, 'User', 'settings.json');
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  fs.writeFileSync(settings, JSON.stringify({ 'files.autoSave': 'off' }));
}

/** Starts code-server on loopback behind a password, and hands `use` a page that is logged in. */
export async function withCodeServer({ scratch, home, variables }, use) {
  const launcher = process.env.CODE_SERVER;
  const password = randomUUID();
  const userData = path.join(scratch, 'user');
  turnAutoSaveOff(userData);
  const flags = [
    ['--user-data-dir', userData],
    ['--extensions-dir', path.join(scratch, 'extensions')],
    ['--bind-addr', '127.0.0.1:0'],
    [
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
      '--disable-workspace-trust',
    ],
  ];
  const env = {
    PATH: [path.dirname(launcher), '/usr/bin', '/bin'].join(path.delimiter),
    HOME: home,
    TMPDIR: scratch,
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
    ...variables,
  };
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  const server = spawn(launcher, flags.flat(), {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  createInterface(server.stderr).on('line', (line) => HARMLESS.test(line) || console.error(line));
  try {
    const address = await addressOf(server);
    const page = await browser.newPage();
    await page.request.post(`${address}login`, { form: { password } });
    return await use(page, address);
  } finally {
    await browser.close();
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  }
}

/** Resolves when the suite has ended. `workspace` is a `.code-workspace` file. */
export function runInCodeServer({ workspace, extension, suite, ...folders }) {
  const socket = path.join(folders.scratch, 'page.sock');
  const variables = { PAGE_SOCKET: socket };
  return withCodeServer({ ...folders, variables }, async (page, address) => {
    servePage(page, socket);
    let report;
    const exitCode = new Promise((resolve) => (report = resolve));
    // The workbench calls these two when it runs a suite. They are internal, so pin code-server.
    await page.exposeFunction('codeAutomationExit', report);
    await page.exposeFunction('codeAutomationLog', (_level, [line]) => {
      if (SUITE_OUTPUT.test(line)) console.log(line);
    });

    const remote = (file) => `vscode-remote://${address.host}${file}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(extension)],
      ['extensionTestsPath', remote(suite)],
    ]);
    await page.goto(`${address}?${new URLSearchParams({ workspace, payload })}`, {
      waitUntil: 'commit',
    });
    const hang = setTimeout(MAX_RUN_MS, undefined, { ref: false }).then(() => {
      throw new Error('The suite did not finish.');
    });
    return Promise.race([exitCode, hang]);
  });
}
