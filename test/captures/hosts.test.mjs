// The built server and command line, on a real disk.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { CLI, scratch } from '../support/scratch.mjs';
import { anthropicBody, promptFor, TRACE, traceFor } from './stand-in.mjs';

const FILES = { 'AGENTS.md': 'Be brief.', 'SOUL.md': 'Calm.' };

const promptIn = (editor) =>
  editor.request('promptInspector/prompt', { uri: editor.uriOf('.'), part: 'whole' });
const expectText = (editor, pattern) =>
  eventually(async () => expect((await promptIn(editor)).text).toMatch(pattern));

test('a trace is picked up when it is first written, when it grows, and when it goes', async () => {
  const editor = await startEditor(FILES);
  expect((await promptIn(editor)).captureAdvice).toMatch(/cacheTrace\.enabled/);
  const trace = traceFor(FILES, { root: editor.root });
  editor.write(TRACE, trace);
  await expectText(editor, /You are a stand-in/);

  await editor.open('AGENTS.md');
  await editor.type('AGENTS.md', 'Be kind.');
  fs.appendFileSync(editor.at(TRACE), trace.replace('a stand-in', 'an understudy'));
  await expectText(editor, /You are an understudy.*Be kind/s);
  fs.rmSync(editor.at(TRACE));
  await expectText(editor, /built-in, not shown/);
});

test("a setting's missing capture is reported, and used once it is there", async () => {
  const editor = await startEditor(FILES, {
    settings: { capture: 'saved.txt' },
    capabilities: { workspace: { configuration: true } },
  });
  await eventually(() =>
    expect(editor.all('window/showMessage')[0]?.message).toMatch(/saved\.txt .* does not exist/),
  );
  editor.write('saved.txt', promptFor(FILES));
  await expectText(editor, /You are a stand-in/);
});

function run(folder, ...args) {
  const options = { cwd: folder.root, env: folder.env, encoding: 'utf8' };
  return spawnSync(process.execPath, [CLI, ...args], options);
}

test('the commands take a capture', () => {
  const folder = scratch({ ...FILES, 'AGENTS.md': 'Be kind.' });
  folder.write('body.json', JSON.stringify(anthropicBody(FILES, { root: folder.root })));
  expect(run(folder, 'render', '--capture', 'body.json')).toMatchObject({
    stdout: expect.stringMatching(/You are a stand-in.*Be kind/s),
    stderr: '',
  });
  expect(run(folder, 'inspect', '--capture', 'body.json').stdout).toMatch(
    /Capture +body\.json; Anthropic request, under a minute old/,
  );
  expect(run(folder, 'diff', '--against', 'capture:body.json').stdout).toContain(
    '-Be brief.\n+Be kind.',
  );
  expect(run(folder, 'check', '--capture', '.')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: The capture .* it is a folder/),
  });
});

test('a config that is newer than the capture is a warning beside the prompt', () => {
  const folder = scratch({ ...FILES, 'openclaw.json': '{}' });
  folder.write(TRACE, traceFor(FILES, { root: folder.root, ts: '2020-01-01T00:00:00Z' }));
  expect(run(folder, 'render')).toMatchObject({
    stdout: expect.stringContaining('You are a stand-in'),
    stderr: expect.stringMatching(/^warning: .* the config was saved after it/),
  });
});
