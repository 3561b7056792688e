import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import { confidenceIn, inspectAt, pathOf } from '../support/workspace.mjs';
import { CONFIG, CORE, inspectWith, problemsOf, promptOf, PROMPTS } from './llxprt-support.mjs';

const SETTINGS = `${CONFIG}/settings.json`;

describe('detection', () => {
  const confidenceOf = (files, folder = '.') => confidenceIn('llxprt', files, pathOf(folder));

  test.each(['LLXPRT.md', '.llxprt/settings.json', '.llxprtignore'])('%s is a sign', (name) => {
    expect(confidenceOf({ [name]: '' })).toBe('strong');
  });

  test('AGENTS.md is a weak sign only when the settings of the user name it', () => {
    expect(confidenceOf({ 'AGENTS.md': '', [SETTINGS]: '{}' })).toBeUndefined();
    expect(confidenceOf({ 'AGENTS.md': '', [SETTINGS]: '{"contextFileName":"AGENTS.md"}' })).toBe(
      'weak',
    );
  });

  test('its own prompts folder can be opened', () => {
    expect(confidenceOf({ [CORE]: '' }, PROMPTS)).toBe('strong');
  });
});

describe('settings', () => {
  test('a profile gives the model and settings, below the options, and none of its keys', () => {
    const files = {
      [SETTINGS]: '\uFEFF{ // Mine\r\n "defaultProfile": "$WHICH", }',
      '.env': 'export WHICH="work" # usual\r\n',
      [`${CONFIG}/profiles/work.json`]: JSON.stringify({
        provider: 'acme',
        model: 'm1',
        ephemeralSettings: { 'enable-tool-prompts': true, 'auth-key': 'hunter2' },
      }),
      [CORE]: '{{PROVIDER}} {{MODEL}}',
      [`${PROMPTS}/tools/http-get-2.md`]: 'For {{TOOL_NAME}}.',
    };
    const inspection = inspectWith(files, { model: 'm2', tools: ['HTTPGet2'] });
    expect(renderPrompt(inspection, 'whole')).toMatch(/acme m2[^]*For HTTPGet2\./);
    expect(JSON.stringify(reportOf(inspection))).not.toContain('hunter2');
  });

  test("a project's experimental object replaces the user's", () => {
    const files = { [SETTINGS]: '{"experimental":{"jitContext":false}}', 'a/LLXPRT.md': 'Below.' };
    expect(promptOf(files)).toContain('Below.');
    expect(promptOf({ ...files, '.llxprt/settings.json': '{"experimental":{}}' })).not.toContain(
      'Below.',
    );
  });

  test.each([
    [SETTINGS, '{"ui": '],
    [SETTINGS, '[]'],
    [SETTINGS, '{"ui":{"contextFileName":7}}'],
    [SETTINGS, '{"defaultProfile":"gone"}'],
    ['.env', 'LLXPRT_PROMPTS_DIR=relative'],
  ])('%s holding %s is reported, and the rest works', (name, text) => {
    const inspection = inspectWith({ [name]: text, 'LLXPRT.md': 'Note.' });
    expect(problemsOf(inspection)).toEqual([
      `${name} invalid-config ${name.startsWith('..') ? 'information' : 'error'}`,
    ]);
    expect(renderPrompt(inspection, 'whole')).toContain('Note.');
  });

  test('the cwd option beats the opened folder, and must exist', () => {
    expect(promptOf({ 'app/LLXPRT.md': 'App.' }, { cwd: 'app' })).toContain(
      'from: LLXPRT.md ---\nApp.',
    );
    expect(() => inspectWith({}, { cwd: 'gone' })).toThrow(/not a folder/);
  });

  test('a cwd in the project file that is no folder is a finding', () => {
    const project = JSON.stringify({ harness: 'llxprt', options: { cwd: 'gone' } });
    expect(problemsOf(inspectWith({ '.prompt-inspector.json': project }))).toEqual([
      '.prompt-inspector.json invalid-config error',
    ]);
  });
});

describe('the preamble', () => {
  test('makes the fingerprint follow the date and the tree, but not the hour', () => {
    const fingerprint = (files, moment) =>
      reportOf(inspectWith(files, {}, { now: new Date(moment) })).totals.fingerprint;
    const usual = fingerprint({}, '2026-03-04T09:00Z');
    expect(fingerprint({}, '2026-03-04T17:00Z')).toBe(usual);
    expect(fingerprint({}, '2026-03-05T09:00Z')).not.toBe(usual);
    expect(fingerprint({ 'new.c': '' }, '2026-03-04T09:00Z')).not.toBe(usual);
  });

  test('lists 200 entries and marks the cut', () => {
    const files = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`a/f${n + 100}`, '']));
    expect(promptOf(files)).toContain('───f297\n    └───...\n\n');
  });
});

test('Windows has its own config folder and separators', () => {
  const config = 'C:\\Users\\ada\\AppData\\Roaming\\llxprt-code\\Config';
  const files = {
    [`${config}\\prompts\\core.md`]: 'Core.',
    [`${config}\\prompts\\tools\\glob.md`]: 'Glob.',
    'C:\\code\\.llxprt\\LLXPRT.md': '@docs/a.md',
    'C:\\code\\.llxprt\\docs\\a.md': 'A',
  };
  const host = memoryHost(files, { path: win32, home: 'C:\\Users\\ada' });
  const options = { tools: ['glob'], ephemeral: { 'enable-tool-prompts': true } };
  const inspection = inspectAt(host, 'C:\\code', { options });
  expect(renderPrompt(inspection, 'whole')).toMatch(
    /from: \.llxprt\\LLXPRT.md[^]*\nA\n[^]*Core\.[^]*Glob\./,
  );
  expect(inspection.assembly.files.map(({ status }) => status)).toEqual(Array(4).fill('whole'));
});
