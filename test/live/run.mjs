// Installs a release of a real program, then runs prove.mjs or compare.mjs on it with no network.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { PROGRAMS } from './programs/index.mjs';

const COULD_NOT_RUN = 2;
const script = (name) => fileURLToPath(new URL(name, import.meta.url));

/** A new network namespace has only a loopback device, which starts switched off. */
const OFFLINE = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const OFFLINE_OPTIONS = { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` }, stdio: 'inherit' };

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function install(name, release, folder, node) {
  console.log(`Installing ${name}@${release} in ${folder}`);
  // Install scripts would run with the network and the user's environment.
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status } = spawnSync('npm', ['install', ...flags, '--', `${name}@${release}`], {
    env: { ...process.env, PATH: `${path.dirname(node)}:${process.env.PATH}` },
    stdio: 'inherit',
  });
  if (status !== 0) throw new Error(`npm could not install ${name}@${release}.`);
  return folder;
}

function versionIn(folder, name, release) {
  const manifest = path.join(folder, 'node_modules', name, 'package.json');
  if (!fs.existsSync(manifest)) throw new Error(`${folder} has no node_modules/${name}.`);
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
  const isTag = !/^\d/.test(release);
  if (!isTag && version !== release) throw new Error(`${folder} has ${version}, not ${release}.`);
  return version;
}

/** The program is the judge of which Node it needs, and says so itself. */
function assertStarts(node, program, scratch) {
  const command = [
    'env',
    '-i',
    `HOME=${scratch}`,
    `PATH=${path.dirname(node)}:/usr/bin:/bin`,
    program,
    '--version',
  ];
  if (spawnSync('unshare', [...OFFLINE, ...command], OFFLINE_OPTIONS).status !== 0) {
    throw new Error(`It does not start with ${node}. Name another Node with --node.`);
  }
}

function run(target, { installed, node: nodeFlag, cases, ...selection }) {
  const [id, release = 'latest'] = target.split('@');
  const program = PROGRAMS[id];
  if (!program) throw new Error(`The programs are: ${Object.keys(PROGRAMS).join(', ')}.`);
  if (cases && id !== 'openclaw') throw new Error('--cases is for openclaw.');
  if (spawnSync('unshare', [...OFFLINE, 'true'], OFFLINE_OPTIONS).status !== 0) {
    throw new Error(
      'This needs Linux with `unshare` and `ip`, to keep the program off the network.',
    );
  }
  const node = path.resolve(nodeFlag);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'conformance-'));
  // Ctrl+C ends the child, and this process stays to clear up.
  process.on('SIGINT', () => {});
  try {
    const folder = path.resolve(installed ?? install(program.npm, release, scratch, node));
    const [version, modules] = [versionIn(folder, program.npm, release), `${folder}/node_modules`];
    assertStarts(node, `${modules}/${program.command}`, scratch);
    const harness = {
      program: `${modules}/openclaw/openclaw.mjs`,
      version,
      node,
      compileCache: `${scratch}/cache`,
    };
    const job = cases ? { harness, selection } : { id, modules, node, filter: selection.filter };
    const command = [
      process.execPath,
      script(cases ? 'compare.mjs' : 'prove.mjs'),
      JSON.stringify(job),
    ];
    const { status } = spawnSync('unshare', [...OFFLINE, ...command], OFFLINE_OPTIONS);
    process.exitCode = status ?? COULD_NOT_RUN;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const command = new Command('npm run conformance:live --')
  .description('Compares what a real program sends with what we say that it sends.')
  .argument('<harness[@release]>', 'such as codex or openclaw@2026.9.6')
  .option('--cases', "instead of the proofs, OpenClaw's recorded and random workspaces")
  .option('--installed <folder>', 'use the node_modules in this folder')
  .option('--node <path>', 'the Node to run it with', process.execPath)
  .option('--filter <pattern>', 'only the proofs or workspaces whose name matches')
  .option('--count <number>', 'how many random workspaces', wholeNumber, 20)
  .option('--seed <number>', 'the seed of the first of them', wholeNumber, 1)
  .action(run);

try {
  command.parse();
} catch (error) {
  command.error(`error: ${error.message}`, { exitCode: COULD_NOT_RUN });
}
