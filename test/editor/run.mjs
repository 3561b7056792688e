// Runs the suite in a real editor, on exactly the files that the VSIX holds.
// CODE_SERVER names a code-server to use; without it, VS Code is downloaded.
// Usage: npm run test:editor -- [--reverse] [part of a step's name]...
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { runTests } from '@vscode/test-electron';
import vsce from '@vscode/vsce';
import { build } from 'esbuild';
import { runInCodeServer } from './code-server.mjs';

const { values, positionals: filters } = parseArgs({
  options: { reverse: { type: 'boolean' } },
  allowPositionals: true,
});

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-')));
const at = (name) => path.join(scratch, name);
const [extension, workspace, home] = ['extension', 'steps.code-workspace', 'home'].map(at);
for (const folder of [at('empty'), home]) fs.mkdirSync(folder);
const settings = {
  'files.enableTrash': false,
  'git.enabled': false,
  'workbench.localHistory.enabled': false,
};
// A workspace file, since only then can each step swap the window's folder for its own.
fs.writeFileSync(workspace, JSON.stringify({ folders: [{ path: 'empty' }], settings }));
fs.writeFileSync(at('options.json'), JSON.stringify({ filters, isReversed: values.reverse }));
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
    launchArgs: [workspace, '--disable-extensions', `--user-data-dir=${at('user')}`],
  });

try {
  if (process.env.CODE_SERVER)
    await runInCodeServer({ scratch, home, workspace, extension, suite });
  else await runOnDesktop();
  if (!fs.existsSync(at('counts.json'))) throw new Error('The suite stopped before its end.');
  const { passed, failed } = JSON.parse(fs.readFileSync(at('counts.json')));
  if (passed + failed === 0) console.error(`No step's name holds: ${filters.join(', ')}`);
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = passed > 0 && failed === 0 ? 0 : 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
