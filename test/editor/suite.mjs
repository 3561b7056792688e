// What the editor runs. `run.mjs` leaves the options beside it, and reads the counts from there.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { surfaces } from './driver.mjs';
import { setUp } from './set-up.mjs';
import { steps } from './steps.mjs';
import './first-run.mjs';
import './file-fixes.mjs';
import './saving.mjs';
import './fit.mjs';
import './preview.mjs';
import './compare.mjs';
import './captures.mjs';
import './panel.mjs';
import './cache.mjs';
import './server.mjs';
import './log.mjs';
import './other-harnesses.mjs';
import './coding-agents.mjs';
import './copilot.mjs';

const MAX_STEP_MS = 120_000;

const hang = () =>
  setTimeout(MAX_STEP_MS, undefined, { ref: false }).then(() => {
    throw new Error('The step did not finish.');
  });

async function passes({ name, files, body }) {
  try {
    await Promise.race([setUp(files).then(body), hang()]);
    console.log(`ok - ${name}`);
    return true;
  } catch (error) {
    console.log(`not ok - ${name}\n${error.stack}`);
    // It may have left the server dead or hung. The next step's files start another.
    await (await surfaces()).server.stop();
    return false;
  }
}

export async function run() {
  const scratch = path.dirname(vscode.workspace.workspaceFile.fsPath);
  const { filters, isReversed } = JSON.parse(fs.readFileSync(path.join(scratch, 'options.json')));
  const chosen = steps.filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
  const counts = { passed: 0, failed: 0 };
  for (const step of isReversed ? chosen.reverse() : chosen) {
    counts[(await passes(step)) ? 'passed' : 'failed']++;
  }
  fs.writeFileSync(path.join(scratch, 'counts.json'), JSON.stringify(counts));
}
