// Runs each workspace through our command line and the real program. run.mjs starts it, offline.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { differences } from './differences.mjs';
import { layOut } from './lay-out.mjs';
import { startStandIn } from './stand-in.mjs';
import { environmentFor, theirs } from './theirs.mjs';
import { randomCase, recordedCases } from './workspaces.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const KEPT = fileURLToPath(new URL('../../out/live', import.meta.url));

const { harness, selection } = JSON.parse(process.argv[2]);

function ours(place, { agent, session }) {
  const flags = Object.entries({ harness: `openclaw@${harness.version}`, agent, session })
    .filter(([, value]) => value)
    .map(([name, value]) => `--${name}=${value}`);
  const options = { env: environmentFor(harness, place), encoding: 'utf8', maxBuffer: Infinity };
  const command = [CLI, 'inspect', place.project, '--json', ...flags];
  return place.parse(execFileSync(process.execPath, command, options));
}

/** As a recorded case, ready to add to the others. */
function keep({ name, about, files, options }, expected) {
  const { version } = harness;
  const file = `${KEPT}/${version}-${name}.json`;
  const recorded = { name, about, files, options: { ...options, version }, expected };
  fs.mkdirSync(KEPT, { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify([recorded], null, 1)}\n`);
  return `Kept in ${file}`;
}

async function compare(workspace) {
  const standIn = await startStandIn();
  const place = layOut(workspace, standIn.url);
  try {
    // Ours goes first, because the real program writes to both folders.
    const report = ours(place, workspace.options);
    const real = await theirs(harness, place, workspace.options, standIn);
    const found = differences(real, report);
    if (found.length === 0) return { verdict: 'same', details: [] };
    return { verdict: 'different', details: [...found, keep(workspace, real)] };
  } catch (error) {
    return { verdict: 'failed', details: [error.message] };
  } finally {
    standIn.stop();
    place.remove();
  }
}

const { filter = '', count, seed } = selection;
const isWanted = ({ name }) => new RegExp(filter).test(name);
const recorded = recordedCases(harness.version).filter(isWanted);
const random = Array.from({ length: count }, (_, at) => randomCase(seed + at)).filter(isWanted);

const tally = { same: 0, different: 0, failed: 0 };
for (const workspace of [...recorded, ...random]) {
  const { verdict, details } = await compare(workspace);
  tally[verdict]++;
  console.log(`${verdict.padEnd(10)}${workspace.name}`);
  for (const detail of details) console.log(detail.replace(/^/gm, '    '));
}

const { same, different, failed } = tally;
console.log(
  `\nOpenClaw ${harness.version}, ${recorded.length} recorded and ${random.length} random workspaces: ${same} the same, ${different} different, ${failed} failed to run.`,
);
if (different > 0) process.exitCode = 1;
else if (failed > 0 || same === 0) process.exitCode = 2;
