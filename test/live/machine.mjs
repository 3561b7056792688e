// A scratch home and project, in which both the real program and our command line run.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { startStandIn } from './stand-in.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const TIME_LIMIT_MS = 300_000;

/** The user's words, which no capture may keep. */
export const MESSAGE = 'words-of-the-conversation';

export async function withMachine({ program, modules, node }, use) {
  const base = fs.realpathSync(fs.mkdtempSync('/tmp/live-'));
  const [project, home] = [`${base}/project`, `${base}/home`];
  const standIn = await startStandIn();
  const PATH = [`${modules}/.bin`, path.dirname(node), '/usr/bin', '/bin'].join(':');

  function write(files) {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(`${base}/${name}`), { recursive: true });
      fs.writeFileSync(
        `${base}/${name}`,
        text.replaceAll('{{PROJECT}}', project).replaceAll('{{URL}}', standIn.url),
      );
    }
  }
  const exec = (file, args, env) =>
    new Promise((resolve) => {
      const options = {
        cwd: project,
        env: { PATH, HOME: home, ...env },
        timeout: TIME_LIMIT_MS,
        maxBuffer: Infinity,
      };
      execFile(file, args, options, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      ).stdin.end();
    });
  const real = (args, env) => exec(`${modules}/${program.command}`, args, env);

  /** One conversation. Gives its requests. */
  async function converse({ calls = [], args: more = [] } = {}) {
    const { args, env } = program.launch(standIn.url, MESSAGE);
    standIn.calls.push(...calls);
    const { stdout, stderr } = await real([...args, ...more], env);
    const requests = standIn.requests.splice(0);
    if (requests.length === 0) throw new Error(`The program sent no request. ${stdout}${stderr}`);
    return requests;
  }

  try {
    write(program.files);
    execFileSync('git', ['init', '--quiet', project], { env: { PATH, HOME: home } });
    const ours = (...args) => exec(process.execPath, [CLI, ...args]);
    return await use({ base, project, home, write, converse, real, ours });
  } finally {
    standIn.stop();
    if (process.env.KEEP) console.log(`Kept in ${base}`);
    else fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A request's texts in the order in which the model reads them, without the tool schemas. */
export function textsOf(request) {
  const within = (value) =>
    typeof value === 'string'
      ? [value]
      : [value ?? []]
          .flat()
          .flatMap((each) => within(each.text ?? each.content ?? each.parts ?? each.output));
  return ['system', 'instructions', 'systemInstruction', 'messages', 'input', 'contents'].flatMap(
    (key) => within(request[key]),
  );
}
