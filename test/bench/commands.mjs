// Whole processes of the command line.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { sideBySide } from './timing.mjs';
import { CLI, inScratch, inWorkspace } from './workspace.mjs';

const RIVAL = 'agentlinter@0.3.3';

export const check = () =>
  inScratch(({ root: tools }) => {
    fs.writeFileSync(path.join(tools, 'package.json'), '{}');
    execSync(`npm install --silent --ignore-scripts ${RIVAL}`, { cwd: tools });
    const rival = path.join(tools, 'node_modules', 'agentlinter', 'dist', 'bin.js');
    return inWorkspace(55, ({ root, env }) => {
      const node =
        (...args) =>
        () =>
          assert.ok(spawnSync(process.execPath, args, { env, cwd: root }).stderr.length === 0);
      return sideBySide(40, {
        'check, 55 KB': node(CLI, 'check'),
        // Without that flag it uploads its report.
        [`${RIVAL} --local`]: node(rival, '--local'),
        'An empty Node process': node('-e', ''),
      });
    });
  });
