// `npm run bench` runs every part, and `npm run bench -- check tree` some.
import os from 'node:os';
import * as commands from './commands.mjs';
import { history } from './history.mjs';
import * as server from './server.mjs';

const PARTS = { ...server, ...commands, history };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);

console.log(`${os.cpus().length} x ${os.cpus()[0].model}, Node ${process.version}`);
for (const name of wanted) {
  if (!PARTS[name]) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
  console.log(name);
  await PARTS[name]();
}
