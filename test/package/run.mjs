// Installs the packed tarball outside the checkout, and runs `installed.mjs` on it.
// Usage: npm run test:package -- [a command that starts another Node]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [node = process.execPath, ...nodeArgs] = process.argv.slice(2);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-'));
const at = (name) => path.join(scratch, name);

const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, '--loglevel=error', ...args], { cwd });

try {
  npm('.', 'pack', '--pack-destination', scratch);
  const [tarball] = fs.readdirSync(scratch);
  fs.writeFileSync(at('package.json'), '{}');
  npm(scratch, 'install', '--prefix', scratch, '--offline', '--no-audit', at(tarball));
  fs.cpSync('media/example', at('example'), { recursive: true });
  fs.cpSync('test/package/installed.mjs', at('installed.mjs'));

  // Under Wine, Node cannot write to a pipe of the host.
  const output = fs.openSync(at('output.txt'), 'w');
  const { status, error } = spawnSync(
    node,
    [...nodeArgs, '--test-reporter=spec', 'installed.mjs'],
    {
      cwd: scratch,
      stdio: ['ignore', output, output],
      timeout: 600_000,
    },
  );
  fs.closeSync(output);
  process.stdout.write(fs.readFileSync(at('output.txt')));
  if (error) throw error;
  process.exitCode = status ?? 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
