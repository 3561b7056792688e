import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  confidenceIn,
  hostWith,
  inspectAt,
  modelOf,
  nameOf,
  numbered,
  ROOT,
} from '../support/workspace.mjs';
import {
  checked,
  cliIn,
  fileIn,
  GIT,
  headed,
  INSTALLED,
  messagesOf,
  OWN,
  RULE,
  sentBy,
} from './copilot-cli-support.mjs';

const only = (pattern) => [expect.stringMatching(pattern)];

describe('detection', () => {
  test.for([
    ['its settings', { '.github/copilot/settings.json': '{}' }, 'strong'],
    ["Copilot's files, where it is installed", { [OWN]: 'A.', ...INSTALLED }, 'fair'],
    ['AGENTS.md, where it is installed', { 'AGENTS.md': 'A.', ...INSTALLED }, 'weak'],
    ["Copilot's files alone", { [OWN]: 'A.' }, undefined],
    [
      "the editor's part of ~/.copilot",
      { [OWN]: 'A.', '../.copilot/skills/a/SKILL.md': '' },
      undefined,
    ],
    ['workflows', { '.github/workflows/ci.yml': '', ...INSTALLED }, undefined],
  ])('%s', ([, files, confidence]) => {
    expect(confidenceIn('copilot-cli', { ...GIT, ...files })).toBe(confidence);
  });

  test('a folder with instructions of its own is a working folder', () => {
    const files = { ...GIT, 'AGENTS.md': 'A.', 'api/CLAUDE.md': 'B.', 'web/a.ts': '' };
    const { readers } = modelOf(hostWith(files), ROOT, { harness: 'copilot-cli' });
    expect(readers.flatMap(({ startedIn }) => startedIn ?? []).map(nameOf)).toEqual(['api']);
  });
});

test('a healthy repository that serves several agents has no warning', () => {
  const files = {
    ...INSTALLED,
    'AGENTS.md': numbered(80, (n) => `Rule ${n} of this project is a long one.\n`),
    'CLAUDE.md': '@AGENTS.md\n',
    'CLAUDE.local.md': 'Mine.\n',
    [OWN]: 'Ask @octo.cat about @types/node and @scope/pkg.\n',
    [RULE]: headed('applyTo: "src/**/*.{ts,tsx},docs/**"'),
    '.github/instructions/README.md': 'About these.\n',
    '.github/agents/plan.agent.md': headed('description: Plans.'),
    '.github/skills/ship/SKILL.md': headed('name: ship\ndescription: Ships.'),
    '.claude/commands/fix.md': headed('description: Fixes.\nargument-hint: [issue]'),
    '.claude/rules/py.md': headed('paths:\n  - "**/*.py"'),
    'src/CLAUDE.md': 'Nested.\n',
  };
  const messages = checked(files);
  expect(messages).toContainEqual(expect.stringMatching(/^information: .*AGENTS.md twice/));
  expect(messages.filter((message) => !message.startsWith('information'))).toEqual([]);
});

describe('launch', () => {
  const files = { 'AGENTS.md': 'A.', 'app/AGENTS.md': 'B.', 'app/x.ts': '' };

  test('a nested file waits for a view, or for a start in its folder', () => {
    expect(fileIn(cliIn(files), 'app/AGENTS.md').exclusion).toMatchObject({ isDeferred: true });
    for (const options of [{ activeFile: 'app/x.ts' }, { cwd: 'app' }, { args: ['-C', 'app'] }])
      expect(sentBy(cliIn(files, options))).toEqual(['AGENTS.md', 'app/AGENTS.md']);
  });

  test('the model comes from the flag, the variable or the settings, in that order', () => {
    const settings = { '../.copilot/settings.json': '// Mine\n{ "model": "a", }' };
    const env = { COPILOT_MODEL: 'b' };
    const launches = [{}, { env }, { env, args: ['--model=c'] }];
    expect(launches.map((each) => cliIn(settings, each).discovery.model)).toEqual(['a', 'b', 'c']);
  });

  test('bad input is named, and the rest still works', () => {
    const broken = { ...files, '.github/copilot/settings.json': '{ "model": 5 }' };
    const inspection = cliIn(broken, { args: ['--agent', 'nobody', '--model'] });
    expect(messagesOf(inspection).sort()).toEqual([
      'error: --agent names nobody, and Copilot CLI finds no such custom agent.',
      'error: --model needs a value.',
      'error: model must be a string.',
    ]);
    expect(sentBy(inspection)).toEqual(['AGENTS.md']);
    expect(() => cliIn(files, { args: ['-C', 'gone'] })).toThrow(/-C names .*not a folder/);
  });

  test('on Windows, patterns and labels have forward slashes', () => {
    const host = memoryHost(
      {
        'C:\\p\\.git\\HEAD': '',
        'C:\\p\\AGENTS.md': '@docs/a.md\r\n',
        'C:\\p\\docs\\a.md': 'Imported.\r\n',
        'C:\\p\\.github\\instructions\\a.instructions.md': headed('applyTo: src/**', 'Scoped.'),
        'C:\\p\\src\\x.ts': '',
      },
      { path: win32, home: 'C:\\Users\\ada' },
    );
    const options = { activeFile: 'src\\x.ts' };
    expect(
      renderPrompt(inspectAt(host, 'C:\\p', { harness: 'copilot-cli', options }), 'files'),
    ).toMatch(/Imported\.\n<[^]*'\.github\/instructions\/a\.instructions\.md'[^]*Scoped\./);
  });
});

describe('a prompt that is too large', () => {
  const lines = (count) => ({ 'AGENTS.md': 'One more line of text.\n'.repeat(count) });
  const env = { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '50000' };

  // The real program sent the first and refused the second.
  test('is refused whole', () => {
    expect(sentBy(cliIn(lines(4650), { env }))).toEqual(['AGENTS.md']);
    const refused = cliIn(lines(5000), { env });
    expect(refused.assembly.sections).toEqual([]);
    expect(messagesOf(refused)).toEqual(
      only(/^error: Copilot CLI sends nothing.*Shorten AGENTS.md/),
    );
  });

  test('is not guessed at for a model whose limit is unknown', () => {
    expect(sentBy(cliIn(lines(25_000), { args: ['--model', 'other'] }))).toEqual(['AGENTS.md']);
  });
});

describe('subagents', () => {
  const files = {
    'AGENTS.md': 'A.',
    [RULE]: headed('applyTo: "*.ts"'),
    '.github/agents/bare.md': headed('description: B.'),
    '.github/agents/full.md': headed('description: F.\ninclude-custom-instructions: true'),
    '.github/skills/s/SKILL.md': headed('description: S.'),
    'x.ts': '',
  };
  const asSubagent = (agent, options) => cliIn(files, options, { session: 'subagent', agent });

  test('only the main session is told of notifications', () => {
    const isTold = (inspection) => renderPrompt(inspection, 'whole').includes('Notifications');
    expect([cliIn(files), asSubagent('general-purpose')].map(isTold)).toEqual([true, false]);
  });

  test.for([
    [undefined, ['AGENTS.md']],
    ['explore', []],
    ['code-review', []],
    ['bare', ['.github/agents/bare.md']],
    ['full', ['.github/agents/full.md', 'AGENTS.md']],
  ])('%s starts with %j', ([agent, expected]) => {
    expect(sentBy(asSubagent(agent))).toEqual(expected);
  });

  test('explore has no skills, and still gets a rule with the file that it views', () => {
    const inspection = asSubagent('explore', { activeFile: 'x.ts' });
    expect(sentBy(inspection)).toEqual([RULE]);
    expect(fileIn(inspection, '.github/skills/s/SKILL.md').status).toBe('not-loaded');
  });

  test('an unknown one is refused, with the names that there are', () => {
    expect(() => asSubagent('nobody')).toThrow(/no subagent nobody .*explore.*bare and full/);
  });
});

describe('skills', () => {
  const skill = (name, description) => [
    `.github/skills/${name}/SKILL.md`,
    headed(`description: ${description}`),
  ];

  test('past the budget, descriptions are cut, under one diagnostic', () => {
    const files = Object.fromEntries(
      [...'abcdefghijklmnop'].map((name) => skill(name, 'x'.repeat(1000))),
    );
    const { source, status, omissions } = fileIn(cliIn(files), '.github/skills/p/SKILL.md');
    const { start, end } = omissions.find(({ reason }) => reason === 'limit').span;
    expect([status, source.text.slice(start, end)]).toEqual(['truncated', 'x'.repeat(1000)]);
    expect(checked(files, { harness: 'copilot-cli' })).toEqual(
      only(/^error: .*n, o and p.*15,000/),
    );
  });

  test('a folded description keeps its line end unless it comes last', () => {
    const textFor = (rest) =>
      renderPrompt(cliIn(Object.fromEntries([skill('a', `>\n  Folded${rest}`)])), 'files');
    expect(textFor('')).toContain('>Folded<');
    expect(textFor('\nlicense: MIT')).toContain('>Folded\n<');
  });
});

test('an untrusted workspace leads nowhere outside', () => {
  const out = (name = '') => ({ symlink: `/srv/out${name}` });
  const secret = headed('description: Private.', 'Private.');
  const outside = Object.fromEntries(
    ['a.instructions.md', 'AGENTS.md', 's/SKILL.md', '.github/skills/s/SKILL.md'].map((name) => [
      `/srv/out/${name}`,
      secret,
    ]),
  );
  const options = (value) => ({ '.prompt-inspector.json': JSON.stringify({ options: value }) });
  const folders = [
    '.github/instructions',
    '.github/skills',
    '.github/agents',
    '.claude/commands',
    '.claude/rules',
  ];
  for (const files of [
    ...folders.map((folder) => ({ [folder]: out() })),
    { [RULE]: out('/AGENTS.md') },
    { [OWN]: out('/AGENTS.md') },
    { door: out(), ...options({ env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: '.,door' } }) },
    options({ args: ['--add-dir', '/srv/out'] }),
    options({ args: ['-C', '/srv/out'] }),
  ]) {
    const textWith = (untrustedRoot) => {
      const model = modelOf(hostWith({ ...GIT, ...outside, ...files }, { untrustedRoot }), ROOT, {
        harness: 'copilot-cli',
      });
      return JSON.stringify(model.inspect(model.readers[0]).assembly);
    };
    expect(textWith(undefined)).toContain('Private');
    expect(textWith(ROOT)).not.toContain('Private');
  }
});

test('a lone empty rule adds nothing, not even a blank line', () => {
  const textOf = (files) => renderPrompt(cliIn({ 'AGENTS.md': 'A.', ...files }), 'whole');
  expect(textOf({ [RULE]: '' })).toBe(textOf({}));
});

test('a pattern that is too long to compile matches nothing', () => {
  const files = { [RULE]: headed(`applyTo: ${'a.b '.repeat(12_000)}`), 'x.ts': '' };
  expect(sentBy(cliIn(files, { activeFile: 'x.ts' }))).toEqual([]);
});
