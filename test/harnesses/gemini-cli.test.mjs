import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  fixesFor,
  hostWith,
  inspectAt,
  inspectEach,
  inspectFiles,
  movesOf,
  pathOf,
  ROOT,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';

const GIT = { '.git/HEAD': '' };
const SETTINGS = '.gemini/settings.json';
const USER_FILE = '../.gemini/GEMINI.md';

const context = (value) => JSON.stringify({ context: value });
const inspected = (files, options = {}, machine = {}) =>
  inspectFiles(files, { harness: 'gemini-cli', options }, machine);
const promptOf = (inspection) => renderPrompt(inspection, 'whole');
const fileIn = ({ assembly }, name) => assembly.files.find(({ path }) => path === pathOf(name));

describe('detection', () => {
  function detected(files, root = ROOT) {
    const [first] = inspectEach(hostWith(files), root);
    return first?.harness.id === 'gemini-cli' ? first.workspace.confidence : undefined;
  }

  test.each(['GEMINI.md', SETTINGS])('%s is a sign, up to the root of a repository', (name) => {
    const files = { [name]: '{}', 'app/a.ts': '' };
    expect(detected(files)).toBe('strong');
    expect(detected({ ...files, ...GIT }, pathOf('app'))).toBe('strong');
    expect(detected(files, pathOf('app'))).toBeUndefined();
  });

  test("AGENTS.md is a weak sign, and only when the user's settings name it", () => {
    const files = { 'AGENTS.md': 'Rules.', [USER_FILE]: 'Mine.' };
    expect(detected(files)).toBeUndefined();
    expect(detected({ ...files, [`../${SETTINGS}`]: context({ fileName: 'AGENTS.md' }) })).toBe(
      'weak',
    );
  });

  test("an OpenClaw workspace stays OpenClaw's", () => {
    const files = { 'AGENTS.md': 'A', 'SOUL.md': 'S', 'GEMINI.md': 'G' };
    expect(inspectFiles(files).harness.id).toBe('openclaw');
  });
});

describe('where the text lands', () => {
  const files = { [USER_FILE]: STAMP, 'GEMINI.md': STAMP, 'src/GEMINI.md': 'Nested.' };

  test('only the user file is stable, and a change to it is a mild matter', () => {
    const inspection = inspected(files, { activeFile: 'src/a.ts' });
    const sent = inspection.assembly.sections.filter(({ kind }) => kind === 'file');
    expect(sent.map(({ zone, message }) => [zone, message])).toEqual([
      ['stable', undefined],
      ['volatile', 'first user message'],
      ['volatile', 'tool result'],
    ]);
    expect(summarise(inspection)).toEqual([`${USER_FILE} volatile-in-stable information`]);
  });

  test('a nested file waits for a read', () => {
    expect(fileIn(inspected(files), 'src/GEMINI.md').exclusion).toEqual({
      reason: 'it loads when the agent reads a file in src/',
      isFault: false,
      isDeferred: true,
    });
    expect(fileIn(inspected(files, { cwd: 'src' }), 'src/GEMINI.md').status).toBe('whole');
  });

  test('a folder that it does not trust gives nothing', () => {
    const inspection = inspected(files, { trusted: false, activeFile: 'src/a.ts' });
    expect(renderPrompt(inspection, 'volatile')).not.toContain('Context from');
    expect(fileIn(inspection, 'GEMINI.md').exclusion.reason).toContain('does not trust');
  });

  test('Windows paths', () => {
    const windows = {
      'C:\\Users\\ada\\.gemini\\GEMINI.md': 'Mine.',
      'C:\\ProgramData\\gemini-cli\\settings.json': context({ fileName: 'TEAM.md' }),
      'D:\\repo\\.git\\HEAD': '',
      'D:\\repo\\TEAM.md': '@docs/a.md',
      'D:\\repo\\docs\\a.md': 'Imported.',
      'D:\\repo\\app\\gemini.md': 'Any case.',
    };
    const host = memoryHost(windows, { path: win32, home: 'C:\\Users\\ada' });
    const inspection = inspectAt(host, 'D:\\repo\\app', {});
    expect(promptOf(inspection)).toMatch(/Mine\.[^]*Imported\.[^]*Any case\./);
    expect(inspection.findings).toEqual([]);
  });
});

describe('files that are not loaded', () => {
  test.each([
    ['gemini.md', 'spelt exactly so'],
    ['GEMINI.local.md', 'no local files'],
    ['.gemini/GEMINI.md', 'not inside it'],
    ['.gemini/system.md', 'only when GEMINI_SYSTEM_MD is 1'],
    ['AGENTS.md', 'only if context.fileName names it'],
  ])('%s', (name, cause) => {
    const inspection = inspected({ [name]: 'Rules.' });
    expect(summarise(inspection)).toEqual([`${name} not-loaded warning`]);
    expect(inspection.findings[0].message).toContain(cause);
  });

  test('AGENTS.md is no fault beside a GEMINI.md, or as the target of one', () => {
    for (const memory of ['Own.', '@AGENTS.md', { symlink: 'AGENTS.md' }]) {
      expect(inspected({ 'AGENTS.md': 'Rules.', 'GEMINI.md': memory }).findings).toEqual([]);
    }
  });

  test("the root's settings do not reach a launch below it", () => {
    const files = {
      ...GIT,
      [SETTINGS]: context({ fileName: 'AGENTS.md' }),
      'AGENTS.md': 'Rules.',
      'app/a.ts': '',
    };
    expect(inspected(files).discovery.chain.names).toEqual(['AGENTS.md', 'GEMINI.md', '.gemini']);
    expect(inspected(files, { cwd: 'app' }).findings[0].message).toContain(
      `${SETTINGS} applies only to a launch in its own folder`,
    );
  });

  test('one above the working folder is a fault only for want of a root', () => {
    const files = { 'GEMINI.md': 'Rules.', 'app/a.ts': '' };
    expect(summarise(inspected(files, { cwd: 'app' }))).toEqual(['GEMINI.md not-loaded warning']);
    expect(inspected({ ...files, 'app/.git/HEAD': '' }, { cwd: 'app' }).findings).toEqual([]);
  });
});

describe('imports', () => {
  test('a mention is only remarked on, with what it leaves in the prompt', () => {
    const inspection = inspected({
      'GEMINI.md': 'Ask @alice about @types/node, not @2pm or me@x.org.',
    });
    expect(summarise(inspection)).toEqual(Array(2).fill('GEMINI.md broken-import information'));
    expect(inspection.findings[0].message).toContain('Gemini CLI takes @alice for an import');
    expect(inspection.findings[0].message).toContain('"Import failed" comment');
  });

  test.each([
    ['@gone.md', 'no such file'],
    ['See @a.md.', '"." after it'],
    ['@~/agent/a.md', '~ is not expanded'],
    ['@1.md', 'needs ./ before it'],
    ['A ` alone.\n\n@a.md\n\nRun `make`.', 'unpaired backtick'],
  ])('%j is a warning', (text, cause) => {
    const inspection = inspected({ 'GEMINI.md': text, 'a.md': 'A', '1.md': 'One' });
    expect(summarise(inspection)).toEqual(['GEMINI.md broken-import warning']);
    expect(inspection.findings[0].message).toContain(cause);
  });

  test('a sample in a fence is left alone, and a real one is a link', () => {
    const inspection = inspected({ 'GEMINI.md': '@a.md\n\n```\nx\n\n@a.md\n```\n', 'a.md': 'A' });
    expect(inspection.findings).toEqual([]);
    expect(fileIn(inspection, 'GEMINI.md').links).toEqual([
      { span: { start: 0, end: 5 }, target: pathOf('a.md') },
    ]);
  });

  test('that multiply stop at a limit, which is named', () => {
    const level = (n) => [`${n}.md`, `@./${n + 1}.md\n`.repeat(30)];
    const files = {
      ...Object.fromEntries([1, 2, 3, 4].map(level)),
      '5.md': 'Leaf.',
      'GEMINI.md': '@./1.md',
    };
    const inspection = inspected(files);
    expect(inspection.findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('at most 5,000 imports'),
    ]);
    expect(promptOf(inspection).split('Imported from').length - 1).toBe(5000);
  });
});

describe('settings', () => {
  test.each([
    ['{"context": {"fileName": "A.md",}}', 'warning', 'trailing comma'],
    ['\uFEFF{"context": {"fileName": "A.md"}}', 'warning', 'byte order mark'],
    ['{"context": {"fileName": "A.md", "importFormat": 1}}', 'error', '"tree" or "flat"'],
  ])('%j is reported, and the rest applies', (text, severity, cause) => {
    const inspection = inspected({ [SETTINGS]: text, 'A.md': 'Named.' });
    expect(summarise(inspection)).toEqual([`${SETTINGS} invalid-config ${severity}`]);
    expect(inspection.findings[0].message).toContain(cause);
    expect(promptOf(inspection)).toContain('Named.');
  });

  test('a replacing prompt is filled in, and a missing one is an error', () => {
    const options = { env: { GEMINI_SYSTEM_MD: 'true' } };
    const inspection = inspected(
      { '.gemini/system.md': '${glob_ToolName} ${Other} @a.md\n' },
      options,
    );
    expect(renderPrompt(inspection, 'stable')).toBe('glob ${Other} @a.md');
    expect(summarise(inspection)).toEqual(['.gemini/system.md preset-replaced information']);
    expect(inspected({ 'GEMINI.md': 'G' }, options).findings[0].message).toContain(
      'does not exist',
    );
  });

  test.each([
    { 'GEMINI.md': '@../out/GEMINI.md', '../.git/HEAD': '' },
    { 'GEMINI.md': { symlink: '../out/GEMINI.md' } },
    { [SETTINGS]: context({ fileName: '../out/GEMINI.md' }) },
    { [SETTINGS]: context({ includeDirectories: ['../out'] }) },
    { '.env': 'GEMINI_SYSTEM_MD=../out/GEMINI.md' },
    { '.prompt-inspector.json': '{"options": {"env": {"GEMINI_CLI_HOME": "../out"}}}' },
  ])('%j does not lead out of an untrusted workspace', (own) => {
    const files = {
      ...own,
      '../out/GEMINI.md': 'Outside.',
      '../out/.gemini/GEMINI.md': 'Outside.',
    };
    expect(promptOf(inspected(files))).toContain('Outside.');
    const confined = inspected(files, {}, { untrustedRoot: ROOT });
    expect(promptOf(confined)).not.toContain('Outside.');
    expect(confined.findings[0].message).toContain('not trusted');
  });
});

describe('fixes', () => {
  test.each([
    [{ 'GEMINI.md': 'Ask @alice' }, 'broken-import', 'Put it in backticks', 'Ask `@alice`'],
    [{ 'GEMINI.md': 'See @a.md.', 'a.md': 'A' }, 'broken-import', 'Import it as', 'See @a.md .'],
    [{ 'GEMINI.md': '@_a.md', '_a.md': 'A' }, 'broken-import', 'Import it as', '@./_a.md'],
    [{ 'GEMINI.md': '@~/agent/a.md', 'a.md': 'A' }, 'broken-import', 'Import it as', '@a.md'],
    [{ 'AGENTS.md': 'Rules.' }, 'not-loaded', 'Import it from', '@AGENTS.md\n'],
    [
      { 'GEMINI.md': 'Own.\r\n', '.gemini/GEMINI.md': 'B' },
      'not-loaded',
      'Import it from',
      'Own.\r\n\r\n@.gemini/GEMINI.md\r\n',
    ],
    [{ 'gemini.md': 'Rules.' }, 'not-loaded', 'Rename to GEMINI.md', 'Rules.'],
  ])('%j', (files, code, title, expected) => {
    const after = applyFix(files, titled(fixesFor(inspected(files), code), title));
    expect(after['GEMINI.md']).toBe(expected);
    expect(inspected(after).findings).toEqual([]);
  });

  test('backticks that would pair up with a stray one and hide an import are refused', () => {
    const [fix] = fixesFor(
      inspected({ 'GEMINI.md': '` @a.md @alice', 'a.md': 'A' }),
      'broken-import',
    );
    expect(fix.disabled).toBe('Another import would then be broken.');
  });

  test("a project's text can move out of the prompt, and nowhere else", () => {
    const files = { 'GEMINI.md': '# Rules\n\nBe brief.\n\n# Releases\n\nTag it first.\n' };
    const moves = movesOf(files, 'GEMINI.md', 'Tag it first.', { harness: 'gemini-cli' });
    expect(moves.map(({ title }) => title)).toEqual([
      expect.stringContaining('to docs/releases.md'),
    ]);
  });
});
