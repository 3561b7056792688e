import { expect, test } from 'vitest';
import { captureWarning, renderPrompt } from '../../server/src/core';
import { savePicks } from '../../server/src/core';
import { MAX_SEARCHED_BYTES } from '../../server/src/core/analysis/captures/json-lines';
import {
  hostWith,
  inspectAt,
  inspectEach,
  inspectFiles,
  pathOf,
  release,
  ROOT,
} from '../support/workspace.mjs';
import { NEW, PRIVATE, TRACE } from './stand-in.mjs';
import { anthropicBody, openAiBody, promptFor, traceFor } from './stand-in.mjs';

const THEN = { 'AGENTS.md': 'Be brief.', 'SOUL.md': 'Ruhig. 静か.' };
const NOW = { ...THEN, 'AGENTS.md': 'Be kind.' };

const named = (content, userConfig = {}) =>
  inspectFiles({ ...NOW, saved: content }, { ...release(NEW), capture: 'saved', ...userConfig });
const json = (value) => JSON.stringify(value, undefined, 2);
const instructions = openAiBody(THEN).messages[0].content;

test.each([
  ['Anthropic request', json(anthropicBody(THEN))],
  ['Anthropic request', `\uFEFF${json({ request: { body: anthropicBody(THEN) } })}`],
  ['Anthropic request', `// Tidied.\n${json(anthropicBody(THEN)).slice(0, -2)},}`],
  ['OpenAI chat request', json(openAiBody(THEN))],
  ['OpenAI chat request', `${JSON.stringify(openAiBody(THEN))}\r\n{"status":200}\r\n`],
  ['OpenAI Responses request', json({ instructions, input: PRIVATE })],
  ['cache trace', traceFor(THEN)],
  ['plain text', promptFor(THEN)],
  ['plain text', `\uFEFF${promptFor(THEN)}\n`.replaceAll('\n', '\r\n')],
])('%s is read (%#)', (format, content) => {
  const inspection = named(content);
  expect(inspection.capture).toMatchObject({ captured: { format }, mismatches: [] });
  expect(renderPrompt(inspection, 'whole')).toBe(promptFor(NOW));
});

test.each([
  ['it is empty', ' \n'],
  [
    'it is JSON, but holds no system prompt',
    json({ messages: [{ role: 'user', content: PRIVATE }] }),
  ],
  ['it is not valid JSON, and none of its lines holds a system prompt', `{"messages": "${PRIVATE}`],
  ['it is saved as UTF-16', Buffer.from(`\uFEFF${promptFor(THEN)}`, 'utf16le')],
  ['it is not saved as UTF-8', Buffer.from(`${promptFor(THEN)} é`, 'latin1')],
  ["it lacks the headings and markers of OpenClaw's prompt", PRIVATE],
])('a capture is refused, and never quoted, when %s', (reason, content) => {
  expect(() => named(content)).toThrow(
    expect.objectContaining({ message: `The capture ${ROOT}/saved cannot be used: ${reason}.` }),
  );
});

test("a project file's missing capture is a finding, and the rest works", () => {
  const { findings, assembly } = inspectFiles({
    ...NOW,
    '.prompt-inspector.json': '{ "capture": "gone.json" }',
  });
  expect(findings).toMatchObject([
    {
      code: 'invalid-config',
      message: expect.stringContaining('gone.json cannot be used: it does not exist'),
    },
  ]);
  expect(assembly.files[0].status).toBe('whole');
});

test("an untrusted project file's capture is not followed out of the workspace", () => {
  const files = {
    ...NOW,
    '../saved': promptFor(THEN),
    '.prompt-inspector.json': '{ "capture": "../saved" }',
  };
  expect(inspectFiles(files).capture.kind).toBe('used');
  expect(inspectFiles(files, {}, { untrustedRoot: ROOT }).capture.kind).toBe('none');
});

test('a capture of another run is used as asked, with a warning', () => {
  const { capture } = named(json(anthropicBody(THEN, { session: 'subagent', root: '/srv/bot' })));
  expect(captureWarning(capture)).toBe(
    'The capture may no longer fit: it is of sub-agents, not the main session; it is of another workspace, /srv/bot.',
  );
});

test('a capture that is named for one workspace leaves the others alone', () => {
  const saved = promptFor(THEN, { root: pathOf('a') });
  const host = hostWith({ 'a/SOUL.md': 'A.', 'b/SOUL.md': 'B.', saved });
  const kinds = inspectEach(host, ROOT, { capture: 'saved' }).map(({ capture }) => capture.kind);
  expect(kinds).toEqual(['used', 'none']);
});

test('asking about other files keeps the capture, which those files may lack', () => {
  const inspection = named(promptFor(THEN));
  const assembly = inspection.rediscover(hostWith(THEN)).discovery.assemble('main');
  expect(renderPrompt({ ...inspection, assembly }, 'whole')).toBe(promptFor(THEN));
});

test('a picked capture is saved by its path from the project file', () => {
  const { edits } = savePicks(inspectFiles(NOW), { capture: pathOf('logs/body.json') }).change;
  expect(JSON.parse(edits[0].text)).toEqual({ capture: 'logs/body.json' });
});

/** A trace of a gibibyte that ends in `tail`, and a count of the bytes read from it. */
function hugeTrace(tail) {
  const [bytes, last] = [2 ** 30, Buffer.from(`\n${tail}`)];
  const usage = { read: 0 };
  function slice(start, wanted) {
    const chunk = Buffer.alloc(Math.min(wanted, bytes) - start, 'x');
    const at = bytes - last.length - start;
    if (at < chunk.length) last.copy(chunk, Math.max(0, at), Math.max(0, -at));
    usage.read += chunk.length;
    return chunk;
  }
  const file = { bytes, slice };
  const host = hostWith({ ...NOW, [TRACE]: '' });
  host.files.open = () => file;
  return { usage, inspect: () => inspectAt(host, ROOT, release(NEW)) };
}

test('a huge trace is read from its end, and only once', () => {
  const { usage, inspect } = hugeTrace(traceFor(THEN));
  expect(renderPrompt(inspect(), 'whole')).toBe(promptFor(NOW));
  const { read } = usage;
  expect(read).toBeLessThan(2 ** 20);
  inspect();
  expect(usage.read).toBe(read);
});

test('the search of a huge trace with no prompt stops', () => {
  const { usage, inspect } = hugeTrace('{}');
  expect(inspect().capture.kind).toBe('none');
  expect(usage.read).toBeLessThan(1.1 * MAX_SEARCHED_BYTES);
});
