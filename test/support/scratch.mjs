import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(PROJECT, 'dist', 'cli.js');

/** A real folder for one test, inside a home folder of its own. Names start from the workspace. */
export function scratch(files) {
  const home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-')));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const root = path.join(home, 'agent');
  const at = (name) => path.join(root, name);
  function write(name, content) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  fs.mkdirSync(root);
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, at, write, env: { HOME: home, USERPROFILE: home } };
}
