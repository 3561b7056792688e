import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refactoringsAt, renderPrompt, reportOf } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  confidenceIn,
  fixesFor,
  inspectAt,
  inspectFiles,
  nameOf,
  pathOf,
  ROOT,
  summarise,
  titled,
} from '../support/workspace.mjs';

const PRESET = '[Qoder built-in, not shown: qodercli preset, size unknown]';
const UNTRUSTED = { untrustedRoot: ROOT };

const inspect = (files, options = {}, machine = {}) =>
  inspectFiles({ '.git/HEAD': '', ...files }, { harness: 'qoder', options }, machine);
const ownText = (...given) => renderPrompt(inspect(...given), 'files');
const fileNamed = ({ assembly }, name) => assembly.files.find(({ path }) => path === pathOf(name));
const sent = (inspection) =>
  reportOf(inspection)
    .sections.filter(({ path, zone }) => path && zone)
    .map(({ path, notes }) => [nameOf(path), ...notes].join(' '));
const rule = (header) => `---\n${header}\n---\nRule.\n`;

describe('detection', () => {
  const confidenceOf = (files, root = ROOT) => confidenceIn('qoder', files, root);

  test.each([
    ['strong', { '.qoder/rules/a.md': '' }],
    ['strong', { 'AGENTS.local.md': '' }],
    ['strong', { 'package.json': '{"dependencies": {"@qoder-ai/qoder-agent-sdk": "1"}}' }],
    ['strong', { 'agent.py': 'options = QoderAgentOptions()' }],
    ['weak', { 'AGENTS.md': '', '../.qoder/settings.json': '{}', '../.git/HEAD': '' }],
    [undefined, { '../.qoder/settings.json': '{}', 'README.md': '' }],
    [undefined, { 'AGENTS.md': '', 'package.json': '{' }],
  ])('%s for %j', (confidence, files) => expect(confidenceOf(files)).toBe(confidence));

  test("Qoder's own folders can be opened", () => {
    const files = { '../.qoder/AGENTS.md': 'Mine.', '.qoder/rules/a.md': 'Ours.' };
    const opened = (root) => sent(inspectFiles(files, {}, { root: pathOf(root) }));
    expect(opened('../.qoder')).toEqual(['../.qoder/AGENTS.md User session_start']);
    expect(opened('.qoder')).toContain('.qoder/rules/a.md Project session_start');
  });
});

describe('where files are found', () => {
  test.each([
    ['/a/AGENTS.md', { QODER_CONFIG_DIR: '/b' }, ['--config-dir=/a']],
    ['/b/AGENTS.md', { QODER_CONFIG_DIR: '/b', QODER_CLI_HOME: '/c' }, []],
    ['/c/.q/AGENTS.md', { QODER_CLI_HOME: '/c', QODER_CONFIG_DIR_NAME: '.q' }, []],
    ['/b/AGENTS.md', { QODERCN_CONFIG_DIR: '/b' }, []],
    ['../.qoder-cn/AGENTS.md', {}, []],
  ])('the user file is %s with %j %j', (path, env, args) => {
    const paths = ['/a', '/b', '/c/.q', '../.qoder-cn'].map((folder) => `${folder}/AGENTS.md`);
    const files = Object.fromEntries(paths.map((each) => [each, each]));
    expect(ownText(files, { args }, { env })).toBe(path);
  });

  test('an added folder joins the project group, without its local file', () => {
    const files = {
      'AGENTS.md': '',
      '../a/AGENTS.md': '@x.md',
      '../a/x.md': '',
      '../a/AGENTS.local.md': '',
    };
    const inspection = inspect(files, { args: ['-p', '--add-dir', '../a'] });
    expect(sent(inspection)).toEqual([
      '../a/AGENTS.md Project session_start',
      'AGENTS.md Project session_start',
    ]);
    expect(summarise(inspection)).toEqual([]);
  });

  test('settings come from the working folder, and the strongest layer wins', () => {
    const naming = (name) => `// Ours\n{"context": {"fileName": "${name}",}}`;
    const files = {
      '.qoder/settings.json': naming('A.md'),
      'app/.qoder/settings.json': naming('B.md'),
      'app/.qoder/settings.local.json': naming('C.md'),
      'extra.json': naming('D.md'),
      ...Object.fromEntries([...'ABCD'].map((name) => [`${name}.md`, name])),
    };
    expect(ownText(files)).toBe('A');
    expect(ownText(files, { cwd: 'app' })).toBe('C');
    expect(ownText(files, { cwd: 'app', settingSources: ['project'] })).toBe('B');
    expect(ownText(files, { cwd: 'app', args: ['--settings', '../extra.json'] })).toBe('D');
    expect(ownText(files, { settings: { context: { fileName: 'D.md' } } })).toBe('D');
  });

  test('boundary markers replace .git', () => {
    const settings = { context: { memoryBoundaryMarkers: ['TOP'] } };
    const files = { '../TOP': '', '../AGENTS.md': 'Above.' };
    expect([ownText(files), ownText(files, { settings })]).toEqual(['', 'Above.']);
  });

  test('the local source loads nothing, and says so', () => {
    const inspection = inspect({ 'AGENTS.local.md': 'Mine.' }, { settingSources: ['local'] });
    expect(summarise(inspection)).toEqual(['AGENTS.local.md not-loaded warning']);
  });

  test('a link to a loaded file is skipped, and a loop of folders ends', () => {
    const inspection = inspect({
      'AGENTS.md': 'Once.',
      'AGENTS.local.md': { symlink: 'AGENTS.md' },
      '.qoder/rules/again': { symlink: '.' },
    });
    expect(sent(inspection)).toEqual(['AGENTS.md Project session_start']);
    expect(summarise(inspection)).toEqual([]);
  });

  test("near misses are faults, and other tools' files are not", () => {
    const missed = ['.qoder/AGENTS.md', '.qoder/rules/a.mdc', 'QODER.md', 'agents.md'];
    const names = [...missed, 'CLAUDE.md', 'AGENTS.override.md', '.qoder/rules/logo.png'];
    const inspection = inspect(Object.fromEntries(names.map((name) => [name, 'Text.'])));
    expect(summarise(inspection).sort()).toEqual(
      missed.map((name) => `${name} not-loaded warning`),
    );
  });

  test('Windows paths work', () => {
    const files = {
      'C:\\repo\\.git\\HEAD': '',
      'C:\\repo\\AGENTS.md': '@docs/a.md',
      'C:\\repo\\docs\\a.md': 'A',
      'C:\\repo\\.qoder\\settings.json': '{"agentsMdExcludes": ["**/rules/b.md"]}',
      'C:\\repo\\.qoder\\rules\\b.md': 'B',
      'C:\\repo\\.qoder\\rules\\c.md': rule('paths: src/**'),
    };
    const host = memoryHost(files, { path: win32, home: 'C:\\Users\\ada' });
    const userConfig = { harness: 'qoder', options: { activeFile: 'src\\x.ts' } };
    expect(renderPrompt(inspectAt(host, 'C:\\repo', userConfig), 'files')).toBe('A\n\nRule.\n');
  });
});

describe('files that load later', () => {
  const files = {
    'AGENTS.md': '---\npaths: src/**\n---\n',
    '.qoder/rules/css.md': rule('trigger: glob\nglob: "*.{css,scss}"'),
    '.qoder/rules/manual.md': rule('trigger: manual\npaths: src/**'),
    '.qoder/rules/ts.md': `${rule('paths: ["src/**/*.ts"]')}@../../style.md`,
    'style.md': '',
    'src/AGENTS.md': '',
    'src/AGENTS.local.md': '',
    'src/.qoder/rules/ui.md': rule('paths: ui/**'),
    'node_modules/a/AGENTS.md': '',
  };

  test('are listed with their triggers and their links', () => {
    const inspection = inspect(files);
    const later = inspection.assembly.files.filter(({ exclusion }) => exclusion?.isDeferred);
    expect(Object.fromEntries(later.map((file) => [file.title, file.exclusion.reason]))).toEqual({
      '.qoder/rules/css.md': 'it loads when the agent reads a file that matches *.{css,scss}',
      '.qoder/rules/manual.md': 'it is a manual rule, which loads when you name it',
      '.qoder/rules/ts.md': 'it loads when the agent reads a file that matches src/**/*.ts',
      'src/.qoder/rules/ui.md': 'it loads when the agent reads a file in src/ that matches ui/**',
      'src/AGENTS.md': 'it loads when the agent reads a file in src/',
      'src/AGENTS.local.md': 'it loads when the agent reads a file in src/',
    });
    expect(fileNamed(inspection, '.qoder/rules/ts.md').links[0].target).toBe(pathOf('style.md'));
    expect(summarise(inspection)).toEqual([]);
  });

  test.each([
    [
      'src/ui/a.ts',
      [
        '.qoder/rules/ts.md Project path_glob_match',
        'src/.qoder/rules/ui.md Project path_glob_match',
        'src/AGENTS.md Project nested_traversal',
        'src/AGENTS.local.md Local nested_traversal',
      ],
    ],
    ['web/a.scss', ['.qoder/rules/css.md Project path_glob_match']],
    ['node_modules/a/b.js', ['node_modules/a/AGENTS.md Project nested_traversal']],
    ['/elsewhere/src/a.css', []],
  ])('follow the others when %s is active', (activeFile, added) => {
    expect(sent(inspect(files, { activeFile }))).toEqual([
      'AGENTS.md Project path_glob_match',
      ...added,
    ]);
  });
});

describe('imports and comments', () => {
  test.each([
    ['@a.md\r\nEnd\r\n', 'A\n\nEnd\n'],
    ['One\r\nTwo\r\n', 'One\r\nTwo\r\n'],
    ['<!-- a\nb --> kept <!-- c -->\n\nEnd', ' kept \n\nEnd'],
    [
      '~~~\n@a.md\n~~~',
      '~~~\n<!-- Imported from: a.md -->\nA\n\n<!-- End of import from: a.md -->\n~~~',
    ],
    ['``x ` @a.md `` @a/b', '``x ` @a.md `` @a/b'],
    ['<!-- never closed\nEnd', '<!-- never closed\nEnd'],
  ])('%j is sent as %j', (text, expected) => {
    expect(ownText({ 'AGENTS.md': text, 'a.md': 'A\n' })).toBe(expected);
  });

  test('a stripped comment is faded as one range', () => {
    const { findings } = inspect({ 'AGENTS.md': 'A\r\n<!-- b\r\nc -->\r\n' });
    expect(findings).toMatchObject([{ severity: 'hint', span: { start: 3, end: 16 } }]);
  });

  test('a flood of comments is stripped whole, and faded only in part', () => {
    const inspection = inspect({ 'AGENTS.md': '<!-- a -->\n'.repeat(300) });
    expect([renderPrompt(inspection, 'files'), inspection.findings.length]).toEqual(['', 200]);
  });

  test('each broken import is reported once, with its cause', () => {
    const chain = [1, 2, 3, 4, 5].map((n) => [`${n}.md`, `@${n + 1}.md`]);
    const { findings } = inspect({
      'AGENTS.md': '@gone.md @~/a.md @../out.md @./docs @loop.md @loop.md @1.md',
      'docs/a.md': '',
      'loop.md': '@AGENTS.md',
      ...Object.fromEntries(chain),
    });
    const causes = [/not exist/, /expand "~"/, /blocked/, /a folder/, /cycle/, /stops after 5/];
    expect(findings).toMatchObject(
      causes.map((cause) => ({ code: 'broken-import', message: expect.stringMatching(cause) })),
    );
  });

  test('a setting lets imports out, unless the workspace is not trusted', () => {
    const files = {
      'AGENTS.md': '@../out.md\n',
      '../out.md': 'Private.',
      '.qoder/settings.json': '{"security": {"enableAllExternalImports": true}}',
    };
    expect(ownText(files)).toBe('Private.\n');
    expect(ownText(files, {}, UNTRUSTED)).toBe('');
  });

  test('imports that multiply stop at a limit that is named', () => {
    const levels = [1, 2, 3, 4].map((n) => [`${n}.md`, `@${n + 1}.md\n`.repeat(40)]);
    const { findings } = inspect({
      'AGENTS.md': '@1.md',
      ...Object.fromEntries(levels),
      '5.md': 'x',
    });
    expect(findings[0].message).toContain('5,000 imports');
  });
});

describe('the system prompt', () => {
  const files = {
    'AGENTS.md': 'Files.',
    'prompt.md': 'From a file. @AGENTS.md',
    '.qoder/output-styles/a.md': '---\nname: terse\n---\nOurs.',
    '../.qoder/output-styles/terse.md': 'Mine.',
  };
  const append = { type: 'preset', preset: 'qodercli', append: 'More.' };
  const replaced = ['.prompt-inspector.json preset-replaced warning'];
  const unknown = ['.prompt-inspector.json invalid-config warning'];

  test.each([
    [{}, [PRESET], []],
    [{ systemPrompt: append }, [PRESET, 'More.'], []],
    [{ systemPrompt: 'Triage.' }, ['Triage.'], replaced],
    [{ args: ['--system-prompt', 'A', '--append-system-prompt=B'] }, ['A', 'B'], replaced],
    [
      { systemPrompt: { type: 'file', path: 'prompt.md' } },
      [files['prompt.md']],
      ['prompt.md preset-replaced warning'],
    ],
    [{ systemPrompt: append, outputStyle: 'terse' }, [PRESET, 'Ours.', 'More.'], []],
    [{ settings: { general: { outputStyle: 'terse' } } }, [PRESET, 'Ours.'], []],
    [{ args: ['--output-style', 'concise'] }, [PRESET], unknown],
  ])('%j', (options, parts, findings) => {
    const inspection = inspect(files, options);
    expect(renderPrompt(inspection, 'whole')).toBe([...parts, 'Files.'].join('\n'));
    expect(summarise(inspection)).toEqual(findings);
  });
});

describe('bad input', () => {
  test.each([
    [{ '.qoder/settings.json': '{"apiKey": "hunter2" oops}' }, {}],
    [{ '.qoder/settings.json': '[]' }, {}],
    [{ '.qoder/settings.json': '{"context": {"fileName": 3}}' }, {}],
    [{ '.qoder/rules/a.md': '---\npaths: *.ts\n---\n' }, {}],
    [{}, { args: ['--settings'] }],
    [{}, { args: ['--settings', '{"apiKey": hunter2}'] }],
    [{}, { args: ['--setting-sources', 'project,team'] }],
    [{}, { args: ['--add-dir', 'gone'] }],
    [{}, { settings: 'gone.json' }],
    [{}, { systemPrompt: { type: 'file', path: 'gone.md' } }],
  ])('%j %j is reported, and the rest works', (files, options) => {
    const inspection = inspect({ 'AGENTS.md': 'Files.', ...files }, options);
    expect(inspection.findings.map(({ code }) => code)).toEqual(['invalid-config']);
    expect(renderPrompt(inspection, 'files')).toContain('Files.');
    expect(JSON.stringify(reportOf(inspection))).not.toContain('hunter2');
  });

  test.each([
    { '.qoder/settings.json': '{"context": {"fileName": "../out/AGENTS.md"}}' },
    { '.qoder/settings.json': '{"context": {"memoryBoundaryMarkers": ["out"]}}' },
    { '.qoder/rules': { symlink: '../../out' } },
    { 'AGENTS.md': { symlink: '../out/AGENTS.md' } },
    { '.prompt-inspector.json': '{"options": {"args": ["--add-dir", "../out"]}}' },
  ])('%j does not lead out of an untrusted workspace', (leading) => {
    const files = { '../out/AGENTS.md': 'Private.', '../AGENTS.md': 'Private.', ...leading };
    expect(ownText(files)).toContain('Private.');
    expect(ownText(files, {}, UNTRUSTED)).toBe('');
  });
});

describe('fixes', () => {
  test('a mention that is no import goes in backticks', () => {
    const files = { 'AGENTS.md': 'Ask @ada.lovelace first.\r\n' };
    const fix = titled(fixesFor(inspect(files), 'broken-import'), 'Put it in backticks');
    expect(ownText(applyFix(files, fix))).toBe('Ask `@ada.lovelace` first.\r\n');
  });

  test('"~" is spelt out only where the import then works', () => {
    const fixIn = (files) => titled(fixesFor(inspect(files), 'broken-import'), 'Import it');
    const user = { '../.qoder/AGENTS.md': '@~/notes.md\n', '../notes.md': 'Notes.' };
    expect(ownText(applyFix(user, fixIn(user)))).toBe('Notes.\n');
    expect(fixIn({ 'AGENTS.md': '@~/notes.md', '../notes.md': '' }).disabled).toContain('blocked');
  });

  test('a replacement can be appended instead', () => {
    const files = { '.prompt-inspector.json': '{"options": {"systemPrompt": "Be brief."}}' };
    const fix = titled(fixesFor(inspect(files), 'preset-replaced'), 'Append');
    expect(renderPrompt(inspect(applyFix(files, fix)), 'whole')).toBe(`${PRESET}\nBe brief.`);
  });

  test("a project's text can move out of the prompt, and none below a boundary", () => {
    const text = '# Release\nTag it.\n';
    const inspection = inspect({ 'AGENTS.md': text, 'AGENTS.local.md': text });
    const span = { start: 0, end: text.length };
    const titles = (name) =>
      refactoringsAt(inspection, { path: pathOf(name), span }).map(({ title }) => title);
    expect(titles('AGENTS.md')).toEqual([expect.stringContaining('docs/release.md')]);
    expect(titles('AGENTS.local.md')).toEqual([]);
  });
});
