// Runs each proof for one real program. run.mjs starts it, offline.
import { withMachine } from './machine.mjs';
import { PROGRAMS } from './programs/index.mjs';
import { proveCapture } from './prove-capture.mjs';
import { proveHook } from './prove-hook.mjs';

const { id, modules, node, filter = '' } = JSON.parse(process.argv[2]);
const target = { id, program: PROGRAMS[id], modules, node };

/** A program's `setups` name more files to start from, such as a config that picks another model. */
const setups = [['', {}], ...Object.entries(target.program.setups ?? {})];

const proofs = setups.flatMap(([setup, files]) =>
  target.program.sources.map((source) => [
    [`capture from a ${source}`, setup].filter(Boolean).join(' with '),
    (machine) => {
      machine.write(files);
      return proveCapture(machine, target, source);
    },
  ]),
);

if (target.program.hook) proofs.push(['hook', (machine) => proveHook(machine, target)]);

for (const [name, prove] of proofs.filter(([each]) => new RegExp(filter).test(each))) {
  try {
    console.log(`holds   ${id}: ${name} (${await withMachine(target, prove)})`);
  } catch (error) {
    console.log(`FAILS   ${id}: ${name}\n${error.message.replace(/^/gm, '    ')}`);
    process.exitCode = 1;
  }
}
