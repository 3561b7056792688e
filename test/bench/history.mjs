// Times the reading of a history, and scores the planner on changes that it has not seen.
import { spawnSync } from 'node:child_process';
import { commitAll, lifeOf } from '../support/lives.mjs';
import { report } from './timing.mjs';
import { CLI, inScratch } from './workspace.mjs';

const LIVES = 20;
const COMMITS = 200;

function timed({ root, env }, ...args) {
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, [CLI, ...args, root], { env });
  return { time: performance.now() - start, output: JSON.parse(stdout) };
}

export async function history() {
  const runs = [];
  for (let seed = 0; seed < LIVES; seed++) {
    await inScratch((folder) => {
      commitAll(folder.root, lifeOf(seed, COMMITS));
      runs.push({
        check: timed(folder, 'check', '--format=json'),
        cache: timed(folder, 'cache', '--json'),
      });
    });
  }
  for (const command of ['check', 'cache']) {
    report(
      `${command} on ${COMMITS} commits of 25 KB`,
      runs.map((run) => run[command].time),
    );
  }

  const tests = runs.map(({ cache }) => cache.output.backtest).filter((test) => test?.moves);
  const total = (figureOf) => tests.reduce((sum, each) => sum + figureOf(each), 0);
  const saving = ({ before, after }) => before.tokens.wholeBlock - after.tokens.wholeBlock;
  const share = Math.round((100 * total(saving)) / total(({ before }) => before.tokens.wholeBlock));
  console.log(`  Lives with a plan from the older half: ${tests.length} of ${LIVES}
  Newer changes: ${total(({ after }) => after.changes)}
  Kept the cache: ${total(({ after }) => after.kept)} with that plan, ${total(({ before }) => before.kept)} without
  Full-price tokens saved: ${share}%
  Plans that cost more than they saved: ${tests.filter((each) => saving(each) < 0).length}`);
}
