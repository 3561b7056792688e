import { steps } from './driver.mjs';
import './first-run.mjs';
import './file-fixes.mjs';
import './preview.mjs';
import './compare.mjs';
import './captures.mjs';
import './panel.mjs';
import './cache.mjs';
import './killed-server.mjs';
import './other-harnesses.mjs';
import './coding-agents.mjs';

export async function run() {
  if (steps.size === 0) throw new Error('No step was loaded.');
  let failed = 0;
  for (const [name, body] of steps) {
    try {
      await body();
      console.log(`ok - ${name}`);
    } catch (error) {
      failed++;
      console.log(`not ok - ${name}\n${error.stack}`);
    }
  }
  console.log(`${steps.size - failed} passed, ${failed} failed`);
  if (failed > 0) throw new Error(`${failed} steps failed.`);
}
