import { expect, test } from 'vitest';
import { gateFix } from '../../server/src/core';
import {
  applyFix,
  fixesFor,
  hostWith,
  inspectFiles,
  modelOf,
  ROOT,
  numbered,
  summarise,
  titled,
} from '../support/workspace.mjs';

const GIT = { '.git/HEAD': '' };
const TEXT = `# Shed\n\n${numbered(30, (n) => `- Shelf ${n} holds jars, twine and seed packets.\n`)}`;
const CLAUDE = { harness: 'claude-code' };
const GEMINI = { harness: 'gemini-cli' };
const NAMED_AND_IMPORTED = {
  ...GIT,
  '../.gemini/settings.json': '{"security":{"folderTrust":{"enabled":false}}}',
  '.gemini/settings.json': '{"context":{"fileName":["AGENTS.md","GEMINI.md"]}}',
  'AGENTS.md': TEXT,
  'GEMINI.md': '@./AGENTS.md\r\nBe brief.\r\n',
};
const removal = (files, userConfig) =>
  titled(fixesFor(inspectFiles(files, userConfig), 'sent-twice'), 'Remove');

test('a file that is named and imported loses the import', () => {
  expect(inspectFiles(NAMED_AND_IMPORTED, GEMINI).findings).toMatchObject([
    {
      severity: 'warning',
      message: expect.stringMatching(
        /1,\d+ characters of AGENTS.md twice: as a file of its own and through an import in GEMINI.md/,
      ),
    },
  ]);
  const after = applyFix(NAMED_AND_IMPORTED, removal(NAMED_AND_IMPORTED, GEMINI));
  expect(after['GEMINI.md']).toBe('Be brief.\r\n');
  expect(summarise(inspectFiles(after, GEMINI))).toEqual([]);
});

test('a copy beside its import loses the copied text, and keeps its own', () => {
  const files = {
    ...GIT,
    'AGENTS.md': TEXT,
    'CLAUDE.md': `@AGENTS.md\n\n${TEXT}- Ours.\n`.replaceAll('\n', '\r\n'),
  };
  expect(summarise(inspectFiles(files, CLAUDE))).toEqual(['CLAUDE.md sent-twice warning']);
  expect(applyFix(files, removal(files, CLAUDE))['CLAUDE.md']).toBe(
    '@AGENTS.md\r\n\r\n# Shed\r\n\r\n- Ours.\r\n',
  );
});

test('removing text that another harness needs says so', () => {
  const files = { ...NAMED_AND_IMPORTED, 'GEMINI.md': TEXT, 'CLAUDE.md': '@GEMINI.md' };
  const flags = GEMINI;
  const { title } = gateFix(modelOf(hostWith(files), ROOT, flags), removal(files, flags));
  expect(title).toContain('Claude Code would lose');
});

test("what only the user's own set-up repeats is information", () => {
  const copied = { ...GIT, 'CLAUDE.md': TEXT, '../.claude/CLAUDE.md': TEXT };
  expect(summarise(inspectFiles(copied, CLAUDE))).toEqual([
    '../.claude/CLAUDE.md sent-twice information',
  ]);
  const home = inspectFiles(
    { ...GIT, 'AGENTS.md': TEXT },
    { harness: 'codex' },
    { env: { CODEX_HOME: '/home/ada/agent' } },
  );
  expect(summarise(home)).toEqual(['AGENTS.md sent-twice information']);
});

test.each([
  'Run the tests before each commit, and keep them green.\n',
  `<!--\n${TEXT}-->\n`,
  `Copyright the gardeners.\n${numbered(20, (n) => `Clause ${n} of the licence says what it says.\n`)}`,
  numbered(100, (n) => `## Step ${n}\n| --- | --- | --- | --- | --- |\n`),
])('short or boilerplate text is no finding: %#', (text) => {
  expect(
    summarise(
      inspectFiles({ ...NAMED_AND_IMPORTED, 'AGENTS.md': text, 'GEMINI.md': text }, GEMINI),
    ),
  ).toEqual([]);
});
