// A scripted write overflows a file, and the next request must hold our message after an unchanged prefix.
import assert from 'node:assert/strict';
import { textsOf } from './machine.mjs';

const RULES = Array.from(
  { length: 8 },
  (_, index) => `\n## Row ${index + 1}\n\n${'Thin the fruit in June. '.repeat(200)}\n`,
).join('');

export async function proveHook(
  { converse, write, ours, real, base },
  { id, program: { hook, varying } },
) {
  // Codex's or OpenClaw's limit cuts AGENTS.md, whichever agent writes it.
  write({ 'project/AGENTS.md': '# Orchard\n', 'rules.txt': RULES, ...hook.files });
  const { status, stdout, stderr } = await ours('hook', 'install', id);
  assert.equal(status, 0, stderr);
  if (hook.approval) {
    const approved = await real(hook.approval(stdout));
    assert.equal(approved.status, 0, approved.stdout + approved.stderr);
  }
  const calls = ['ls', `cat ${base}/rules.txt >> AGENTS.md`, 'ls'].map(hook.shell);
  const requests = await converse({ calls, args: hook.args });
  const told = requests.map(
    (request) => JSON.stringify(request).split('Prompt Inspector: your write').length - 1,
  );
  assert.deepEqual(told, [0, 0, 1, 1], 'The agent is told once, right after the write.');
  assert.match(JSON.stringify(requests[2]), /Lost, by heading: .*Row \d.*must go/);

  // A program may end each request with the turn's state, which is no part of the prefix.
  const isLasting = (text) => varying.every((pattern) => text.replace(pattern, '') !== '');
  const [before, after] = [1, 2].map((turn) => textsOf(requests[turn]).filter(isLasting));
  assert.deepEqual(after.slice(0, before.length), before, 'The prefix is unchanged.');
  return `${before.join('').length} characters of prefix kept`;
}
