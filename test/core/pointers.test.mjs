import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnosticsOf, fixesAt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  fixesFor,
  fixFiles,
  hostWith,
  inspectAt,
  inspectFiles,
} from '../support/workspace.mjs';
import { modelOf, release, ROOT, summarise, titled } from '../support/workspace.mjs';

const GIT = { '.git/HEAD': '' };
const CODEX = { harness: 'codex' };
const CLAUDE = { harness: 'claude-code' };
const NEWEST = release('2026.9.6');

function diagnosticsIn(files, userConfig) {
  const model = modelOf(hostWith({ ...GIT, ...files }), ROOT, userConfig);
  return diagnosticsOf(model.readers.map((reader) => model.inspect(reader)));
}

const NESTED = {
  'CLAUDE.md': '@AGENTS.md\n',
  'a/AGENTS.md': 'Oil it.\n',
  'b/AGENTS.md': 'Sweep.\n',
};

describe('a file that is not loaded', () => {
  const severityWith = (text) =>
    inspectFiles(
      { ...GIT, 'CLAUDE.md': text, 'AGENTS.md': 'Pick, weigh, log.\n' },
      CLAUDE,
    ).findings.find(({ code }) => code === 'not-loaded').severity;

  test.each([
    'For night runs, follow AGENTS.md.',
    '\uFEFFIf you are not sure, read\r\n`./AGENTS.md` first.\r\n',
    "Don't forget to read **AGENTS.md**.",
    'The [night loop](AGENTS.md#steps).',
    'Read these first:\n\n- docs/a.md\n- AGENTS.md\n',
    'Bitte zuerst AGENTS.md lesen.',
    'Lee AGENTS.md antes de empezar.',
    'Сначала прочитай AGENTS.md.',
    '开始前请阅读AGENTS.md。',
    'まずAGENTS.mdを読んでください。',
    'AGENTS.md를 먼저 읽으세요.',
  ])('is information after %j', (text) => {
    expect(severityWith(text)).toBe('information');
  });

  test.each([
    '# AGENTS.md\n\nRead the code.',
    '## See AGENTS.md',
    'Never read AGENTS.md.',
    'Do not open `AGENTS.md`.',
    '不要读取AGENTS.md。',
    'AGENTS.mdを読まないでください。',
    'Read the code. AGENTS.md is old.',
    '```\nRead AGENTS.md\n```\n',
    'Read docs/AGENTS.md.',
  ])('is still a warning after %j', (text) => {
    expect(severityWith(text)).toBe('warning');
  });

  test('is still a warning when its name is in the wrong case', () => {
    const files = { 'AGENTS.md': 'Read soul.md.\n', 'soul.md': 'Be kind.\n' };
    expect(summarise(inspectFiles(files, NEWEST))).toEqual(['soul.md not-loaded warning']);
  });

  test('is one note for all that "the nearest" stands for', () => {
    const files = { ...NESTED, 'AGENTS.md': 'Open the nearest AGENTS.md ahead of any edit.\n' };
    expect(diagnosticsIn(files, CLAUDE).filter(({ code }) => code === 'not-loaded')).toMatchObject([
      {
        severity: 'information',
        message: expect.stringContaining('AGENTS.md tells the agent to open them'),
      },
    ]);
  });

  test('is ignored together with the others that its diagnostic lists', () => {
    const files = { ...NESTED, 'CLAUDE.md': 'Read the nearest AGENTS.md.\n' };
    const shown = diagnosticsIn(files, CLAUDE);
    const { finding, affected } = shown[0].occurrences[0];
    const fix = titled(fixesAt(affected.at(-1), finding, shown), 'Ignore');
    expect(fix.title).toContain('for all 2 files');
    expect(diagnosticsIn(applyFix(files, fix), CLAUDE)).toEqual([]);
  });
});

describe('dead-pointer', () => {
  const messagesIn = (files, userConfig = CODEX) =>
    inspectFiles({ ...GIT, ...files }, userConfig)
      .findings.filter(({ code }) => code === 'dead-pointer')
      .map(({ message }) => message);

  test('is one note for a file, which lists the names', () => {
    const text =
      'Before you write code, read `docs/kiln.md`.\r\nSee [glazes](docs/釉%20薬.md#x) and docs/kiln.md.\r\n';
    expect(messagesIn({ 'AGENTS.md': text })).toEqual([
      'This file points to docs/kiln.md and docs/釉 薬.md, which do not exist.',
    ]);
  });

  test.each([
    'Read docs/here.md and `docs\\here.md`, and [this](<docs/with space.md>).',
    'Read docs/with space.md first.',
    'Read `docs/with space.md` and 请阅读docs/here.md。',
    '```sh\n# see docs/gone.md\n```',
    '<!-- See docs/gone.md -->',
    'Write a link as `[text](docs/gone.md)`.',
    'Read memory/YYYY-MM-DD.md, docs/<name>.md, docs/{topic}.md, docs/[id].md and docs/*.md.',
    'See https://kiln.test/docs/gone.md, [it](https://kiln.test/gone.md) and github.com/a/b/gone.md.',
    'Read docs/gone.md if it exists.',
    'Read docs/gone.md (create it on first use).',
    'Write your plan to docs/gone.md.\n\nLater, read docs/gone.md.',
    'See the guides, e.g. docs/gone.md.',
    'Read private/gone.md.',
    'Check its SKILL.md, and read README.md.',
    'Read ~/notes/gone.md, /etc/gone.md and ../other/gone.md.',
    'Do not read docs/gone.md.',
    'docs/gone.md was a mistake.',
    '[docs/gone.md](docs/here.md)',
  ])('is quiet for %j', (text) => {
    const others = { '.gitignore': 'private/\n', 'docs/here.md': 'x', 'docs/with space.md': 'x' };
    expect(messagesIn({ 'AGENTS.md': text, ...others })).toEqual([]);
  });

  test("tries a path from the file's folder and from the top, on Windows too", () => {
    const files = {
      'C:\\r\\.git\\HEAD': '',
      'C:\\r\\api\\AGENTS.md': 'Read docs/top.md, notes/own.md and docs/gone.md.',
      'C:\\r\\docs\\top.md': 'x',
      'C:\\r\\api\\notes\\own.md': 'x',
    };
    const host = memoryHost(files, { path: path.win32, home: 'C:\\ada' });
    const { findings } = inspectAt(host, 'C:\\r', { ...CODEX, options: { cwd: 'api' } });
    expect(findings).toMatchObject([
      { message: 'This file points to docs/gone.md, which does not exist.' },
    ]);
  });

  test('knows a file that this release has retired', () => {
    const files = {
      'AGENTS.md': 'Keep local notes in TOOLS.md.\nThe camera names are in TOOLS.md.\n',
    };
    expect(messagesIn(files, NEWEST)).toEqual([
      'This file relies on TOOLS.md, which OpenClaw 2026.9.6 no longer loads.',
    ]);
    expect(messagesIn(files, release('2026.7.35'))).toEqual([]);
    expect(messagesIn({ 'AGENTS.md': 'Keep notes in TOOLS.md. Read MEMORY.md.' }, NEWEST)).toEqual(
      [],
    );
  });

  test('offers the path of the one file that has the name', () => {
    const files = {
      ...GIT,
      'AGENTS.md': 'Read kiln.md and [it](old/Kiln.md#a).',
      'our docs/kiln.md': 'x',
    };
    const fixOf = (some) => titled(fixesFor(inspectFiles(some, CODEX), 'dead-pointer'), 'Point to');
    const after = applyFix(files, fixOf(files));
    expect(after['AGENTS.md']).toBe('Read `our docs/kiln.md` and [it](our%20docs/kiln.md#a).');
    expect(messagesIn(after)).toEqual([]);
    expect(fixOf({ ...files, 'other/kiln.md': 'x' })).toBeUndefined();
  });
});

describe('a link that git wrote as text', () => {
  const files = { ...GIT, 'AGENTS.md': 'Run the kiln tests.\n' };

  test.for([
    ['claude-code', 'CLAUDE.md'],
    ['gemini-cli', 'GEMINI.md'],
  ])('is one warning in %s, and an import mends it', ([harness, name]) => {
    const linked = { ...files, [name]: 'AGENTS.md' };
    const inspection = inspectFiles(linked, { harness });
    expect(summarise(inspection)).toEqual([`${name} broken-import warning`]);
    const [fix] = fixesFor(inspection, 'broken-import');
    expect(summarise(inspectFiles(applyFix(linked, fix), { harness }))).toEqual([]);
    expect(applyFix(linked, fix)[name]).toBe('@AGENTS.md');
    expect(fixFiles(linked, { harness }).fixed).toEqual([]);
  });

  test('has no such fix where there are no imports', () => {
    const inspection = inspectFiles(
      { ...GIT, 'AGENTS.md': 'docs/指南.md', 'docs/指南.md': 'x' },
      CODEX,
    );
    expect(inspection.findings[0].message).toContain('core.symlinks');
    expect(titled(fixesFor(inspection, 'broken-import'), 'Import')).toBeUndefined();
  });

  test.each(['gone.md', 'See AGENTS.md', '.', '@AGENTS.md'])('is not %j', (text) => {
    const found = summarise(inspectFiles({ ...files, 'CLAUDE.md': text }, CLAUDE));
    expect(found.join()).not.toContain('broken-import');
  });
});
