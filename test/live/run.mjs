// Installs a release of OpenClaw, then runs compare.mjs on it with no network.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';

const COULD_NOT_RUN = 2;
const COMPARE = fileURLToPath(new URL('compare.mjs', import.meta.url));

/** A new network namespace has only a loopback device, which starts switched off. */
const OFFLINE = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const OFFLINE_OPTIONS = { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` }, stdio: 'inherit' };

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function install(release, folder, node) {
  console.log(`Installing openclaw@${release} in ${folder}`);
  // Install scripts would run with the network and the user's environment.
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status } = spawnSync('npm', ['install', ...flags, '--', `openclaw@${release}`], {
    env: { ...process.env, PATH: `${path.dirname(node)}:${process.env.PATH}` },
    stdio: 'inherit',
  });
  if (status !== 0) throw new Error(`npm could not install openclaw@${release}.`);
  return folder;
}

function packageIn(folder, release) {
  const root = path.resolve(folder, 'node_modules/openclaw');
  const manifest = path.join(root, 'package.json');
  if (!fs.existsSync(manifest)) throw new Error(`${folder} has no node_modules/openclaw.`);
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
  const isTag = !/^\d/.test(release);
  if (!isTag && version !== release) throw new Error(`${folder} has ${version}, not ${release}.`);
  return { program: path.join(root, 'openclaw.mjs'), version };
}

/** OpenClaw is the judge of which Node it needs, and says so itself. */
function assertStarts(node, program, scratch) {
  const command = ['env', '-i', `HOME=${scratch}`, node, program, '--version'];
  if (spawnSync('unshare', [...OFFLINE, ...command], OFFLINE_OPTIONS).status !== 0) {
    throw new Error(`OpenClaw does not start with ${node}. Name another Node with --node.`);
  }
}

function run(release, { installed, node: nodeFlag, ...selection }) {
  if (spawnSync('unshare', [...OFFLINE, 'true'], OFFLINE_OPTIONS).status !== 0) {
    throw new Error('This needs Linux with `unshare` and `ip`, to keep OpenClaw off the network.');
  }
  const node = path.resolve(nodeFlag);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'openclaw-live-'));
  // Ctrl+C ends the child, and this process stays to clear up.
  process.on('SIGINT', () => {});
  try {
    const harness = packageIn(installed ?? install(release, scratch, node), release);
    assertStarts(node, harness.program, scratch);
    const job = { harness: { ...harness, node, compileCache: `${scratch}/cache` }, selection };
    const command = [process.execPath, COMPARE, JSON.stringify(job)];
    const { status } = spawnSync('unshare', [...OFFLINE, ...command], OFFLINE_OPTIONS);
    process.exitCode = status ?? COULD_NOT_RUN;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const program = new Command('npm run conformance:live --')
  .description('Compares what a real OpenClaw sends with what we say that it sends.')
  .argument('<release>', 'a version or a tag on npm, such as 2026.9.6 or latest')
  .option('--installed <folder>', 'use the node_modules/openclaw in this folder')
  .option('--node <path>', 'the Node to run OpenClaw with', process.execPath)
  .option('--filter <pattern>', 'only the workspaces whose name matches')
  .option('--count <number>', 'how many random workspaces', wholeNumber, 20)
  .option('--seed <number>', 'the seed of the first of them', wholeNumber, 1)
  .action(run);

try {
  program.parse();
} catch (error) {
  program.error(`error: ${error.message}`, { exitCode: COULD_NOT_RUN });
}
