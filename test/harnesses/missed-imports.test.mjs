import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import { applyFix, fixesFor, inspectAt, inspectFiles, summarise } from '../support/workspace.mjs';

const MEMORY_NAMES = {
  'claude-code': 'CLAUDE.md',
  'gemini-cli': 'GEMINI.md',
  llxprt: 'LLXPRT.md',
  qoder: 'AGENTS.md',
};
const TEXT = 'Label every crate.';

const inspect = (harness, files, options, machine) =>
  inspectFiles({ '.git/HEAD': '', ...files }, { harness, options }, machine);
const sends = (inspection) => renderPrompt(inspection, 'whole').includes(TEXT);

/** The one warning, and the file's text after the first fix, which must bring the import in. */
function mended(harness, files, name) {
  const before = inspect(harness, files);
  expect([sends(before), summarise(before)]).toEqual([false, [`${name} broken-import warning`]]);
  const fixed = applyFix(files, fixesFor(before, 'broken-import')[0]);
  const after = inspect(harness, fixed);
  expect([sends(after), summarise(after)]).toEqual([true, []]);
  return [before.findings[0].message, fixed[name]];
}

describe.for(Object.entries(MEMORY_NAMES))('%s', ([harness, name]) => {
  test.for([
    ['见 @rules.md。', 'rules.md', '"。" after it', '见 @rules.md 。'],
    ['见 @rules.md的内容\r\n', 'rules.md', '"的" after it', '见 @rules.md 的内容\r\n'],
    ['见@rules.md', 'rules.md', 'follows "见"', '见 @rules.md'],
    ['（@rules.md）', 'rules.md', 'follows "（"', '（ @rules.md ）'],
    ["See @rules.md's end", 'rules.md', `"'" after it`, "See @rules.md 's end"],
    ['@文档/规则.md', '文档/规则.md', 'needs ./ before it', '@./文档/规则.md'],
    ['@docs/rulez.md', 'docs/rules.md', 'there is docs/rules.md', '@docs/rules.md'],
    ['@doc/Rules.md', 'docs/rules.md', 'there is docs/rules.md', '@docs/rules.md'],
    ['@./ruels.md', 'rules.md', 'there is rules.md', '@rules.md'],
    ['@./docs/rules', 'docs/rules.md', 'there is docs/rules.md', '@docs/rules.md'],
    ['@/docs/rules.md', 'docs/rules.md', "the disk's root", '@docs/rules.md'],
    ['@docs\\rules.md', 'docs/rules.md', 'forward slashes', '@docs/rules.md'],
    ['@"rules.md"', 'rules.md', 'in quotes', '@rules.md'],
  ])('%j misses %s', ([written, target, cause, fixed]) => {
    expect(mended(harness, { [name]: written, [target]: TEXT }, name)).toEqual([
      expect.stringContaining(cause),
      fixed,
    ]);
  });

  test('a path from the root is rewritten to start from its own file', () => {
    const files = { [name]: '@a/index.md', 'a/index.md': 'See @b/c.md', 'b/c.md': TEXT };
    expect(mended(harness, files, 'a/index.md')).toEqual([
      expect.stringContaining("written from the project's root"),
      'See @../b/c.md',
    ]);
  });

  test('a space is named, and only a spelling that works is offered', () => {
    const before = inspect(harness, { [name]: '@House Rules.md\n', 'House Rules.md': TEXT });
    expect(before.findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('@House Rules.md is not imported: a space ends the path'),
    ]);
    expect(fixesFor(before, 'broken-import')[0].title).toMatch(
      harness === 'claude-code' ? 'Import it as @House\\ Rules.md' : 'Put it in backticks',
    );
  });

  test.for([
    'Write to ada@rules.md.',
    'Use `(@rules.md)`.',
    '```\n(@rules.md)\n```\n',
    '<!--\n(@rules.md)\n-->\nA.',
    'See https://example.org/@rules.md.',
    '@rules.md\n\nAs above (@rules.md).',
  ])('%j is no missed import', (text) => {
    const { findings } = inspect(harness, { [name]: text, 'rules.md': TEXT });
    expect(findings.filter(({ code }) => code === 'broken-import')).toEqual([]);
  });

  test('a file of another number is no slip', () => {
    const [{ message }] = inspect(harness, { [name]: '@step2.md', 'step1.md': TEXT }).findings;
    expect(message).not.toContain('step1');
  });

  test.for([
    ['*.local.md\r\n', 'information'],
    ['mine/\n', 'information'],
    ['*.md\n', 'warning'],
    ['*.local.md\n!notes.local.md\n', 'warning'],
  ])('with %j ignored, a missing import is %s', ([ignored, severity]) => {
    const files = { [name]: '@mine/notes.local.md', '.gitignore': ignored };
    expect(summarise(inspect(harness, files))).toEqual([`${name} broken-import ${severity}`]);
  });

  test('an untrusted workspace learns no name outside itself', () => {
    const files = { [name]: '@../privat.md', '../private.md': TEXT };
    const { findings } = inspect(harness, files, {}, { untrustedRoot: '/home/ada/agent' });
    expect(findings.map(({ message }) => message.includes('private'))).toEqual([false]);
  });
});

test('Claude Code takes a space after a backslash', () => {
  const files = { 'CLAUDE.md': 'See @a b/c d.md, then go.', 'a b/c d.md': TEXT };
  expect(mended('claude-code', files, 'CLAUDE.md')[1]).toBe('See @a\\ b/c\\ d.md, then go.');
});

test('on Windows, the fix has forward slashes', () => {
  const files = {
    'C:\\r\\.git\\HEAD': '',
    'C:\\r\\.claude\\CLAUDE.md': '@docs/a.md',
    'C:\\r\\docs\\a.md': TEXT,
  };
  const host = memoryHost(files, { path: win32, home: 'C:\\Users\\ada' });
  const [fix] = fixesFor(inspectAt(host, 'C:\\r', { harness: 'claude-code' }), 'broken-import');
  expect([fix.title, fix.disabled]).toEqual(['Import it as @../docs/a.md', undefined]);
});

describe.for([
  ['codex', {}],
  ['openclaw', {}],
  ['wednesdayai', {}],
  ['openhands', { load_project_skills: true }],
])('%s, which has no imports', ([harness, options]) => {
  test.for([
    ['@docs/my rules.md\r\n', ['warning']],
    ['\uFEFF@docs/rules.md', ['warning']],
    ['# Rules\n\n- @docs/rules.md\n', ['warning']],
    ['Read @docs/rules.md first.', ['information']],
    ['```\n@docs/rules.md\n```\n', []],
    ['@docs/gone.md\n@alice\n', []],
  ])('%j gives %j', ([text, severities]) => {
    const files = { 'AGENTS.md': text, 'docs/rules.md': TEXT, 'docs/my rules.md': TEXT };
    expect(summarise(inspect(harness, files, options))).toEqual(
      severities.map((severity) => `AGENTS.md broken-import ${severity}`),
    );
  });
});

test('a line that names a file which is sent anyway loses nothing', () => {
  const files = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': TEXT };
  expect(summarise(inspect('openhands', files, { load_project_skills: true }))).toEqual([]);
});
