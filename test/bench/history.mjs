// Times the reading of a history, and scores the planner on changes that it has not seen.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commitAll, lifeOf } from '../support/lives.mjs';

const LIVES = 20;
const COMMITS = 200;
const CLI = path.resolve('dist/cli.js');

function timed(root, ...args) {
  const env = { HOME: root, USERPROFILE: root, PATH: process.env.PATH };
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, [CLI, ...args, root], { env });
  return { time: performance.now() - start, output: JSON.parse(stdout) };
}

const runs = Array.from({ length: LIVES }, (_, seed) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-'));
  commitAll(root, lifeOf(seed, COMMITS));
  const run = {
    check: timed(root, 'check', '--format=json'),
    cache: timed(root, 'cache', '--json'),
  };
  fs.rmSync(root, { recursive: true, maxRetries: 5 });
  return run;
});

for (const command of ['check', 'cache']) {
  const times = runs.map((run) => Math.round(run[command].time)).sort((a, b) => a - b);
  const figures = `median ${times[LIVES / 2]} ms, p95 ${times[Math.floor(0.95 * LIVES)]} ms`;
  console.log(`${command} on ${COMMITS} commits, whole process: ${figures}`);
}

const tests = runs.flatMap(({ cache }) =>
  cache.output.backtest?.moves ? cache.output.backtest : [],
);
const total = (figureOf) => tests.reduce((sum, each) => sum + figureOf(each), 0);
const saving = ({ before, after }) => before.tokens.wholeBlock - after.tokens.wholeBlock;
console.log(
  [
    `A plan from the older half was tested in ${tests.length} of ${LIVES} lives.`,
    `Of ${total(({ after }) => after.changes)} newer changes, ${total(({ after }) => after.kept)} kept the cache with it and ${total(({ before }) => before.kept)} without.`,
    `It saved ${Math.round((100 * total(saving)) / total(({ before }) => before.tokens.wholeBlock))}% of the tokens read at the full price, and cost more than it saved in ${tests.filter((each) => saving(each) < 0).length}.`,
  ].join('\n'),
);
