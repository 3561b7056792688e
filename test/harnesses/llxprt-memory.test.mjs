import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { pathOf, ROOT } from '../support/workspace.mjs';
import { CONFIG, fileIn, inspectWith, problemsOf, promptOf } from './llxprt-support.mjs';

const eager = (settings = {}) => ({
  [`${CONFIG}/settings.json`]: JSON.stringify({ experimental: { jitContext: false }, ...settings }),
});

describe('imports', () => {
  test('are linked and nested', () => {
    const inspection = inspectWith({ 'LLXPRT.md': 'See @a.md', 'a.md': '@b.md', 'b.md': 'B' });
    expect(fileIn(inspection, 'LLXPRT.md').links).toEqual([
      { span: { start: 4, end: 9 }, target: pathOf('a.md') },
    ]);
    expect(fileIn(inspection, 'b.md').parent).toBe(pathOf('a.md'));
    expect(problemsOf(inspection)).toEqual([]);
  });

  test.each([
    ['@gone.md', 'warning', 'no such file'],
    ['@a.md.', 'warning', '"." after it'],
    ['@../x.md', 'warning', 'outside'],
    ['@loop.md', 'warning', 'cycle'],
    ['@d1.md', 'warning', '5 levels'],
    ['Ask @alice.', 'information', '"Import failed" comment'],
    ['Use @scope/pkg', 'information', '"Import failed" comment'],
  ])('%s gives one %s', (text, severity, cause) => {
    const chain = [1, 2, 3, 4, 5, 6].map((n) => [`d${n}.md`, `@d${n + 1}.md`]);
    const files = { ...Object.fromEntries(chain), 'a.md': 'A', 'loop.md': '@loop.md' };
    expect(inspectWith({ ...files, 'LLXPRT.md': text }).findings).toMatchObject([
      { code: 'broken-import', severity, message: expect.stringContaining(cause) },
    ]);
  });

  test.each([
    ['a span', 'One `a @a.md b`', false],
    ['a double span', 'One ``a ` @a.md b``', false],
    ['escaped backticks', 'One \\`a @a.md b\\`', true],
    ['a fence in a quote', '> ```\n> @a.md\n> ```', true],
    ['a span that CRLF has shifted', `${'Line\r\n'.repeat(9)}\r\n\`a @a.md \``, true],
  ])('in %s: expanded is %s', (_, text, isExpanded) => {
    expect(promptOf({ 'LLXPRT.md': text, 'a.md': 'A' }).includes('Imported from')).toBe(isExpanded);
  });

  test('that multiply stop at a limit, which is named', () => {
    const files = [1, 2, 3, 4, 5].map((n) => [`d${n}.md`, `@d${n + 1}.md `.repeat(n < 5 ? 30 : 0)]);
    const { findings } = inspectWith({ ...Object.fromEntries(files), 'LLXPRT.md': '@d1.md' });
    expect(findings).toMatchObject([{ message: expect.stringContaining('5,000 imports') }]);
  });

  test('are flat only in eager mode', () => {
    const files = { 'LLXPRT.md': '@a.md @alice', 'a.md': 'A' };
    const flat = { memoryImportFormat: 'flat' };
    expect(promptOf({ ...files, '.llxprt/settings.json': JSON.stringify(flat) })).toContain(
      '<!-- Imported',
    );
    const inspection = inspectWith({ ...files, ...eager(flat) });
    expect(renderPrompt(inspection, 'whole')).toContain(`--- File: ${ROOT}/a.md ---\nA\n`);
    expect(problemsOf(inspection)).toEqual([]);
  });
});

describe('files that are not read', () => {
  test('a slip is a fault; a file of another tool or folder is not', () => {
    const names = [
      'llxprt.md',
      '.LLXPRT_SYSTEM',
      '../.llxprt/LLXPRT.md',
      'AGENTS.md',
      'app/LLXPRT.md',
    ];
    const inspection = inspectWith(Object.fromEntries(names.map((name) => [name, 'Text.'])));
    const faults = names.map((name) => fileIn(inspection, name).exclusion.isFault);
    expect(faults).toEqual([true, true, true, false, false]);
  });

  test('eager mode gives an untrusted folder only global and core memory', () => {
    const files = { ...eager(), 'LLXPRT.md': 'Mine.', '.llxprt/.LLXPRT_SYSTEM': 'Core.' };
    const inspection = inspectWith(files, { trusted: false });
    expect(fileIn(inspection, 'LLXPRT.md').exclusion.reason).toBe('the folder is not trusted');
    expect(fileIn(inspection, '.llxprt/.LLXPRT_SYSTEM').status).toBe('whole');
  });

  test('respectGitIgnore decides whether the search enters an ignored folder', () => {
    const files = { '.git/HEAD': '', 'a/.gitignore': 'out\r\n', 'a/out/LLXPRT.md': 'Built.' };
    expect(promptOf({ ...files, ...eager() })).not.toContain('Built.');
    const settings = eager({ fileFiltering: { respectGitIgnore: false } });
    expect(promptOf({ ...files, ...settings })).toContain('Built.');
  });
});

test('a workspace that the editor does not trust leads nowhere outside', () => {
  const files = {
    '../.git/HEAD': '',
    '../notes/LLXPRT.md': 'Private.',
    '../notes/core.md': 'Private.',
    'LLXPRT.md': '@../notes/LLXPRT.md @link.md',
    'link.md': { symlink: '../notes/LLXPRT.md' },
    '.env': 'LLXPRT_PROMPTS_DIR=~/notes',
    '.llxprt/settings.json': JSON.stringify({
      includeDirectories: ['../notes'],
      contextFileName: ['LLXPRT.md', '../notes/core.md'],
    }),
  };
  expect(promptOf(files).match(/Private/g)).toHaveLength(5);
  const inspection = inspectWith(files, {}, { untrustedRoot: ROOT });
  expect(renderPrompt(inspection, 'whole')).not.toContain('Private');
  expect(inspection.findings).toHaveLength(5);
});
