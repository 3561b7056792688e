// Runs the suite in a real editor, on exactly the files that the VSIX holds.
// CODE_SERVER names a code-server to use; without it, VS Code is downloaded.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import vsce from '@vscode/vsce';
import { build } from 'esbuild';
import { runInCodeServer } from './code-server.mjs';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-')));
const [extension, workspace, home] = ['extension', 'workspace', 'home'].map((name) =>
  path.join(scratch, name),
);
for (const folder of [workspace, home]) fs.mkdirSync(folder);
for (const file of await vsce.listFiles({ packageManager: vsce.PackageManager.None })) {
  fs.cpSync(file, path.join(extension, file));
}

// Inside the extension's folder, the suite shares its `vscode` object and so can answer its dialogs.
const suite = path.join(extension, 'suite.js');
await build({
  entryPoints: ['test/editor/suite.mjs'],
  outfile: suite,
  bundle: true,
  platform: 'node',
  external: ['vscode'],
});

const runOnDesktop = () =>
  runTests({
    extensionDevelopmentPath: extension,
    extensionTestsPath: suite,
    extensionTestsEnv: { OPENCLAW_HOME: home },
    launchArgs: [
      workspace,
      '--disable-extensions',
      `--user-data-dir=${path.join(scratch, 'user')}`,
    ],
  });

try {
  process.exitCode = process.env.CODE_SERVER
    ? await runInCodeServer({ scratch, home, workspace, extension, suite })
    : await runOnDesktop();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
