import { describe, expect, test } from 'vitest';
import { diagnosticsOf } from '../../server/src/core';
import { confidenceIn, fixFiles, hostWith, modelOf, nameOf, ROOT } from '../support/workspace.mjs';
import { budget, PROJECT_CONFIG, statuses, codexIn, trust, USER_CONFIG } from './codex-support.mjs';

const GIT = { '.git/HEAD': '' };

/** Each diagnostic as "severity: message". */
function check(files, userConfig, root = ROOT) {
  const model = modelOf(hostWith(files), root, userConfig);
  return diagnosticsOf(model.readers.map((reader) => model.inspect(reader))).map(
    ({ severity, message }) => `${severity}: ${message}`,
  );
}
const only = (pattern) => [expect.stringMatching(pattern)];

describe("a review bot's .gemini", () => {
  const bot = (folder) => ({
    [`${folder}.gemini/config.yaml`]: '',
    [`${folder}.gemini/styleguide.md`]: 'A.',
  });

  test.for(['', 'web/'])('in %j is no sign of Gemini CLI, until it has settings', (folder) => {
    const files = { ...GIT, 'AGENTS.md': 'A.', ...bot(folder) };
    expect(confidenceIn('gemini-cli', files)).toBeUndefined();
    expect(
      confidenceIn('gemini-cli', { ...files, [`${folder}.gemini/settings.json`]: '{}' }),
    ).toBeDefined();
  });

  test('makes no working folder', () => {
    const files = { ...GIT, 'GEMINI.md': 'A.', 'api/GEMINI.md': 'B.', ...bot('web/') };
    const { readers } = modelOf(hostWith(files), ROOT);
    expect(readers.flatMap(({ startedIn }) => startedIn ?? []).map(nameOf)).toEqual(['api']);
  });
});

describe('a near miss', () => {
  test.for([
    ['claude.md', 'CLAUDE.md'],
    ['Gemini.md', 'GEMINI.md'],
  ])('a lone %s is renamed', ([name, proper]) => {
    expect(fixFiles({ ...GIT, [name]: 'A.' }).after).toEqual({ ...GIT, [proper]: 'A.' });
  });

  test('beside the proper name is a document of its own', () => {
    expect(check({ ...GIT, 'AGENTS.md': 'A.', 'AGENT.md': 'B.' }, { harness: 'codex' })).toEqual(
      [],
    );
  });

  test('with no git root, the AGENTS.md one folder up is named', () => {
    const files = { [USER_CONFIG]: '', 'AGENTS.md': 'A.', 'chat/notes.txt': '' };
    const inChat = (more) => check({ ...files, ...more }, {}, `${ROOT}/chat`);
    expect(inChat()).toEqual(only(/^warning: \.\.\/AGENTS.md is not loaded: .* none has \.git/));
    expect(inChat({ 'chat/AGENTS.md': 'B.' })).toEqual([]);
    expect(inChat({ 'chat/.git/HEAD': '' })).toEqual([]);
  });
});

describe('what waits for trust', () => {
  const cut = (bytes) =>
    check({ ...GIT, 'AGENTS.md': 'Prune it.\n'.repeat(4000), [PROJECT_CONFIG]: budget(bytes) });

  test('a cut that the checked-in limit would mend is information', () => {
    expect(cut(40_000)).toEqual([
      expect.stringMatching(/^information: project_doc_max_bytes is not applied/),
      expect.stringMatching(/^information: .* makes it 40,000 once you trust the project/),
    ]);
  });

  test('one that it would not is an error', () => expect(cut(39_999)[0]).toMatch(/^error: /));

  test.for([
    ['codex', 'AGENTS.md', {}],
    ['gemini-cli', 'GEMINI.md', { trusted: false }],
  ])('a folder that %s distrusts is one note', ([harness, name, options]) => {
    const files = {
      ...GIT,
      [name]: 'A.',
      [`web/${name}`]: 'B.',
      [USER_CONFIG]: trust('untrusted'),
    };
    expect(check(files, { harness, options })).toEqual(
      only(`^information: ${name} and web/${name} are not loaded`),
    );
  });

  test("Claude Code's approval of outside imports is one note", () => {
    const files = { ...GIT, 'CLAUDE.md': '@../a.md @../b.md', '../a.md': 'A.', '../b.md': 'B.' };
    expect(check(files)).toEqual(only('^information: @../a.md and @../b.md are not imported'));
  });
});

test('a CLAUDE.md that switches off several files is one finding', () => {
  const files = {
    ...GIT,
    'CLAUDE.md': 'A.',
    'a/AGENTS.md': 'B.',
    'b/AGENTS.md': 'C.',
    'b/CLAUDE.md': 'D.',
  };
  expect(check(files, { harness: 'claude-code' })).toEqual(
    only('^warning: a/AGENTS.md and b/AGENTS.md are not loaded: CLAUDE.md switches off'),
  );
});

test.for([
  ['style.mdc', only("^warning: .* goes by its target's name")],
  ['style.markdown', only('does not take .markdown files')],
  ['style.txt', []],
  ['style', []],
])("a rule of Claude Code's that links to %s", ([name, expected]) => {
  const link = { '.claude/rules/style.md': { symlink: `../../docs/${name}` } };
  expect(check({ ...GIT, ...link, [`docs/${name}`]: 'A.' })).toEqual(expected);
});

describe('a key that does nothing', () => {
  test.for([
    ['.gemini/settings.json', '{"context": {"filename": "A.md"}}', 'context.fileName'],
    ['.gemini/settings.json', '{"fileName": "A.md"}', 'under context'],
    ['.gemini/settings.json', '{"context.fileName": "A.md"}', 'not with dots'],
    ['.claude/settings.json', '{"claudeMdExclude": []}', 'claudeMdExcludes'],
    ['.claude/settings.json', '{"permissions": {"claudeMdExcludes": []}}', 'top level'],
    ['.qoder/settings.json', '{"context": {"agentsMdExcludes": []}}', 'top level'],
    [PROJECT_CONFIG, 'project-doc-max-byte = 9', 'project_doc_max_bytes'],
  ])('%s with %s', ([name, text, named]) => {
    expect(check({ ...GIT, [name]: text })).toEqual(only(`^warning: .*${named}`));
  });

  test.for([
    [
      '.gemini/settings.json',
      '{"context": {"fileFiltering": {}}, "mcpServers": {"a": {"env": {"FILE_NAME": ""}}}}',
    ],
    ['.claude/settings.json', '{"autoDreamEnabled": true, "env": {"OUTPUT_STYLE": "a"}}'],
    ['.qoder/settings.json', '{"general": {"outputStyle": "default"}, "model": {"name": "a"}}'],
    [
      PROJECT_CONFIG,
      'model_provider = "a"\n[model_providers.a]\n[mcp_servers.b]\ninstructions = ""',
    ],
  ])('%s with %s has none', ([name, text]) => expect(check({ ...GIT, [name]: text })).toEqual([]));
});

// As Codex 0.177.3 lists them.
test.for([
  ['description: d\nargument-hint: [a] [b|c]', true],
  ['description: [Beta] Mixes.\r', true],
  ['description: [Beta] a # c', true],
  ['description: {a: b}', true],
  ['description: `a` b', true],
  ['description: **Use**: b', true],
  ['description: d\nmetadata:\n  hint: [a] [b]', true],
  ['description: d\nl:\n  - k: a: b', true],
  ['description: a\nx: 1\nx: 2', true],
  ['description: a\ndescription: b', false],
  ['description: [a, b]\nhint: [a] [b]', false],
  ['description: Use when:', false],
  ['description: *a b', false],
  ['description: "a" b', false],
  ['description: d\nl: [a,\n  b]\nh: @x', false],
])('a skill of Codex with %j is listed: %s', ([yaml, isListed]) => {
  const name = '.agents/skills/a/SKILL.md';
  const inspection = codexIn({ [name]: `---\nname: a\n${yaml}\n---\nBody.\n` });
  expect(statuses(inspection)[name]).toBe(isListed ? 'whole' : 'not-loaded');
});
