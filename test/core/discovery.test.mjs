import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  hostWith,
  inspectAt,
  inspectEach,
  inspectFiles,
  nameOf,
  ROOT,
  summarise,
  treeFor,
} from '../support/workspace.mjs';

const SOUL = { 'SOUL.md': 'Be kind.' };
const USERS_CONFIG = '../.openclaw/openclaw.json';
const limitOf = ({ discovery }) => discovery.adjustableLimits[0].value;
const config = (defaults, rest) => JSON.stringify({ agents: { defaults }, ...rest });
const sentFiles = (inspection) =>
  reportOf(inspection)
    .sections.filter(({ status }) => status === 'whole')
    .map(({ title }) => title);

function foldersIn(files, root = ROOT) {
  return inspectEach(hostWith(files), root).map(({ workspace }) => nameOf(workspace.folder));
}

describe('workspaces', () => {
  test('a folder with no instruction files has none', () => {
    expect(foldersIn({ 'README.md': 'Hello.', 'node_modules/a/SOUL.md': 'x' })).toEqual([]);
  });

  test('a lone AGENTS.md is only assumed to be one', () => {
    expect(inspectFiles({ 'AGENTS.md': 'Ask.' }).workspace.confidence).toBe('assumed');
    expect(inspectFiles(SOUL).workspace.confidence).toBe('strong');
  });

  test('a repository has them in subfolders', () => {
    expect(foldersIn({ 'agents/a/SOUL.md': 'A', 'agents/b/SOUL.md': 'B' })).toEqual([
      'agents/a',
      'agents/b',
    ]);
  });

  test("the state folder has every agent's, the default one first", () => {
    const files = {
      [USERS_CONFIG]: '{ agents: { list: [{ id: "aux" }, { id: "main", default: true }] } }',
      '../.openclaw/workspace/AGENTS.md': 'Main.',
      '../.openclaw/workspace-aux/AGENTS.md': 'Aux.',
    };
    const root = '/home/ada/.openclaw';
    expect(foldersIn(files, root)).toEqual([
      '../.openclaw/workspace',
      '../.openclaw/workspace-aux',
    ]);
    expect(renderPrompt(inspectFiles(files, { agent: 'aux' }, { root }), 'files')).toContain(
      'Aux.',
    );
  });
});

describe('the config', () => {
  test("is the user's only if that names this folder", () => {
    const naming = (workspace) => ({
      ...SOUL,
      [USERS_CONFIG]: config({ workspace, bootstrapMaxChars: 500 }),
    });
    expect(limitOf(inspectFiles(naming('~/agent')))).toBe(500);
    expect(limitOf(inspectFiles(naming('~/other')))).toBe(20_000);
  });

  test("applies from beside the workspace, though it names another machine's path", () => {
    expect(
      limitOf(
        inspectFiles({
          ...SOUL,
          '../openclaw.json': config({ workspace: '/srv/bot', bootstrapMaxChars: 600 }),
        }),
      ),
    ).toBe(600);
  });

  test('is JSON5 with includes, where sibling keys win', () => {
    const files = {
      ...SOUL,
      'openclaw.json':
        "\uFEFF// Mine\r\n{ agents: { $include: ['a.json5', 'b.json5'], defaults: { bootstrapTotalMaxChars: 9e3, }, } }",
      'a.json5': '{ defaults: { bootstrapMaxChars: 1, bootstrapTotalMaxChars: 1 } }',
      'b.json5': '{ defaults: { bootstrapMaxChars: 700.9 } }',
    };
    expect(inspectFiles(files).discovery.adjustableLimits.map(({ value }) => value)).toEqual([
      700, 9000,
    ]);
  });

  test.each([
    ['{\n  apiKey: "hunter2" hunter2\n}', /on line 2/],
    ['{ apiKey: "hunter2", $include: "openclaw.json" }', /include/],
    ['{ apiKey: "hunter2", $include: "../outside.json" }', /include/],
    ['{ agents: { defaults: { bootstrapMaxChars: "hunter2" } } }', /positive number/],
  ])('%j is reported, no value of it is shown, and the rest works', (text, cause) => {
    const inspection = inspectFiles({ ...SOUL, 'openclaw.json': text, '../outside.json': '{}' });
    expect(inspection.findings).toMatchObject([
      { code: 'invalid-config', message: expect.stringMatching(cause) },
    ]);
    expect(sentFiles(inspection)).toEqual(['SOUL.md']);
    expect(JSON.stringify([reportOf(inspection), treeFor(inspection)])).not.toContain('hunter2');
  });

  test('adds extra files by glob, sorted among the others', () => {
    const hook = { enabled: true, paths: ['packages/*/*.md'] };
    const files = {
      ...SOUL,
      'AGENTS.md': 'Ask.',
      'packages/web/AGENTS.md': 'Web.',
      'packages/web/README.md': 'Not a known name.',
      'openclaw.json': config(
        {},
        { hooks: { internal: { entries: { 'bootstrap-extra-files': hook } } } },
      ),
    };
    expect(sentFiles(inspectFiles(files))).toEqual([
      'AGENTS.md',
      'packages/web/AGENTS.md',
      'SOUL.md',
    ]);
  });
});

describe('the release', () => {
  const installed = {
    '/usr/bin/openclaw': { symlink: '../lib/openclaw/openclaw.mjs' },
    '/usr/lib/openclaw/openclaw.mjs': '',
    '/usr/lib/openclaw/package.json': '{ "name": "openclaw", "version": "2026.6.1" }',
  };

  test.each([
    [
      'the config',
      { ...installed, 'openclaw.json': '{ meta: { lastTouchedVersion: "2026.5.28" } }' },
      '2026.5.28',
    ],
    ['the installed package', installed, '2026.6.1'],
    ['a retired file', { 'TOOLS.md': 'A printer.' }, '2026.7.35'],
    ['nothing', {}, '2026.9.6'],
  ])('follows from %s', (_, files, version) => {
    const inspection = inspectFiles({ ...SOUL, ...files }, {}, { env: { PATH: '/usr/bin' } });
    expect(inspection.discovery.release.version).toBe(version);
  });

  test('outside those examined is said to be so', () => {
    expect(inspectFiles(SOUL, { harness: 'openclaw@2027.1.1' }).discovery.release.reason).toMatch(
      /outside the releases examined/,
    );
  });
});

test('an untrusted workspace cannot lead outside itself', () => {
  const files = {
    ...SOUL,
    '../private/openclaw.json': config({ bootstrapMaxChars: 5 }),
    '.prompt-inspector.json': '{ "options": { "config": "../private/openclaw.json" } }',
  };
  expect(limitOf(inspectFiles(files))).toBe(5);
  const untrusted = inspectFiles(files, {}, { untrustedRoot: ROOT });
  expect([limitOf(untrusted), summarise(untrusted)]).toEqual([
    20_000,
    ['.prompt-inspector.json invalid-config error'],
  ]);
});

test('Windows paths work, on a disk that ignores case', () => {
  const root = 'C:\\Users\\Ada\\agent';
  const files = {
    'C:\\Users\\Ada\\.openclaw\\openclaw.json': config({
      workspace: '~/agent',
      bootstrapMaxChars: 900,
    }),
    [`${root}\\soul.md`]: 'Be kind.',
    [`${root}\\memory.md`]: 'Not read on any disk.',
    [`${root}\\skills\\a\\SKILL.md`]: '---\r\ndescription: A\r\n---\r\n',
  };
  const host = memoryHost(files, { path: win32, home: 'C:\\Users\\Ada' });
  const inspection = inspectAt(host, root, {});
  expect(limitOf(inspection)).toBe(900);
  expect(renderPrompt(inspection, 'files')).toContain(`## ${root}\\SOUL.md\nBe kind.`);
  expect(renderPrompt(inspection, 'files')).toContain('<name>a</name>');
  expect(inspection.findings).toMatchObject([{ code: 'not-loaded', path: `${root}\\memory.md` }]);
});

test.each([
  ['llxprt', 'LLXPRT.md'],
  ['openhands', '.openhands/setup.sh'],
  ['qoder', '.qoder/rules/style.md'],
])('workspaces of %s are found in subfolders', (id, sign) => {
  const files = { [`apps/one/${sign}`]: 'Rules.', [`two/${sign}`]: 'Rules.', 'docs/a.md': '' };
  expect(foldersIn(files)).toEqual(['two', 'apps/one']);
  expect(inspectFiles(files).harness.id).toBe(id);
});
