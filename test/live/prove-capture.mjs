// Run, edit, predict, run again, compare.
import assert from 'node:assert/strict';
import { MESSAGE, textsOf } from './machine.mjs';

const BOUNDARY = /^(\[.* cache boundary: .*\]|<!-- OPENCLAW_CACHE_BOUNDARY -->)$/;

const linesOf = (text, varying) =>
  varying
    .reduce((rest, pattern) => rest.replace(pattern, ''), text)
    .split('\n')
    .filter((line) => line.trim() && !BOUNDARY.test(line) && !line.includes(MESSAGE));

/** Makes a capture of that source, and gives the flags that use it. */
async function capture({ converse, write, ours, base }, flags, source) {
  if (source === 'record') {
    const { status, stdout, stderr } = await ours('record', ...flags);
    assert.equal(status, 0, stdout + stderr);
    return flags;
  }
  const [request] = await converse();
  if (source === 'log') return flags;
  write({ 'request.json': JSON.stringify(request) });
  return [...flags, '--capture', `${base}/request.json`];
}

export async function proveCapture(machine, { id, program }, source) {
  const { converse, write, ours } = machine;
  const flags = await capture(machine, ['--harness', id], source);
  async function verified() {
    const { status, stdout, stderr } = await ours('verify', '--json', ...flags);
    assert.equal(status, 0, stdout + stderr);
    return JSON.parse(stdout);
  }
  const before = await verified();
  assert.ok(before.compared > 1 && before.leftOut.length === 0, 'Every file is compared.');

  write(program.edits);
  assert.ok((await verified()).leftOut.length > 0, 'An edited file is left out.');
  const { stdout: predicted } = await ours('render', ...flags);
  assert.doesNotMatch(predicted, new RegExp(`built-in, not shown|${MESSAGE}`));

  const [request] = await converse();
  assert.deepEqual(
    linesOf(predicted, program.varying),
    linesOf(textsOf(request).join('\n'), program.varying),
  );
  return `${predicted.length} characters`;
}
