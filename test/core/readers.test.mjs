// Who reads a folder, and which choices are whose.
import { describe, expect, test } from 'vitest';
import { withHarness, withOptions } from '../../client/src/picked';
import {
  checkedReaders,
  describeChecked,
  diagnosticsOf,
  savePicks,
  textAfter,
} from '../../server/src/core';
import { hostWith, modelOf, nameOf, numbered, ROOT } from '../support/workspace.mjs';

const GIT = { '.git/HEAD': '' };
const BOTH = { ...GIT, '.codex/config.toml': '', 'AGENTS.md': 'A.', 'CLAUDE.md': '@AGENTS.md' };
const TOO_LONG = numbered(1600);
const project = (value) => ({ '.prompt-inspector.json': JSON.stringify(value) });

const open = (files, flags, editor) => modelOf(hostWith(files), ROOT, flags, editor);
const prompts = (model) => model.readers.map((reader) => model.inspect(reader));
const checked = (...given) => describeChecked(checkedReaders(prompts(open(...given))));
const diagnostics = (...given) => diagnosticsOf(prompts(open(...given)));
const summary = (...given) =>
  diagnostics(...given).map(({ path, code, severity }) => `${nameOf(path)} ${code} ${severity}`);

describe('evidence', () => {
  test.for([
    ['Codex (assumed)', { ...GIT, 'AGENTS.md': '' }],
    ['Codex (assumed)', { 'Cargo.toml': '', 'AGENTS.md': '' }],
    ['Codex (assumed)', { 'main.py': '', 'AGENTS.md': '', 'MEMORY.md': '' }],
    ['Claude Code and Codex (assumed)', { 'AGENTS.md': '', 'CLAUDE.md': { symlink: 'AGENTS.md' } }],
    ['Claude Code', { 'CLAUDE.md': '', 'MEMORY.md': '' }],
    ['OpenClaw (assumed)', { 'AGENTS.md': '' }],
    ['OpenClaw', { ...GIT, 'AGENTS.md': '', 'SOUL.md': '', 'tool.py': '' }],
    ['OpenClaw', { ...GIT, 'AGENTS.md': '', 'SOUL.md': '', 'unpacked/lib/CLAUDE.md': '' }],
    ['OpenClaw and Codex (assumed)', { 'AGENTS.md': '', 'SOUL.md': '', 'package.json': '{}' }],
    [
      'Codex (assumed)',
      { ...GIT, 'AGENTS.md': '', 'skills/a/SKILL.md': '', 'skills/a/x/CLAUDE.md': '' },
    ],
    [
      'Codex (assumed) and Claude Code',
      { 'a/.git/HEAD': '', 'a/AGENTS.md': '', 'b/CLAUDE.md': '' },
    ],
    [
      'WednesdayAI',
      { 'SOUL.md': '', 'openclaw.json': "{agents:{defaults:{systemPrompt:{preset:'lean'}}}}" },
    ],
  ])('%s for %j', ([who, files]) => expect(checked(files)).toBe(`Checked ${who}.`));

  test("a fork's workspace is not also its base's, unless the editor says which it is", () => {
    const files = {
      'SOUL.md': '',
      'openclaw.json': "{agents:{defaults:{systemPrompt:{preset:'lean'}}}}",
    };
    expect(open(files).topReaders.shown[0].harnesses.map(({ id }) => id)).toEqual(['wednesdayai']);
    expect(checked(files, {}, [{ harness: 'openclaw' }])).toBe('Checked OpenClaw.');
  });

  test('the cut of an assumed Codex is a warning that names it, and a sure one is an error', () => {
    const files = { ...GIT, 'AGENTS.md': TOO_LONG, 'CLAUDE.md': '@AGENTS.md' };
    expect(summary(files)).toEqual(['AGENTS.md truncated warning']);
    expect(diagnostics(files)[0].message).toMatch(/Codex's .* 32,768 bytes/);
    expect(summary({ ...files, '../.codex/config.toml': '' })).toEqual([
      'AGENTS.md truncated error',
    ]);
  });

  test('a kind of session that reads a file of its own is checked too', () => {
    const config =
      "{meta:{lastTouchedVersion:'2026.5.28'},agents:{defaults:{heartbeat:{includeSystemPromptSection:false}}}}";
    const files = { 'SOUL.md': '', 'HEARTBEAT.md': numbered(1000), 'openclaw.json': config };
    expect(diagnostics(files).find(({ code }) => code === 'truncated').message).toMatch(
      /Affects OpenClaw in heartbeats\.$/,
    );
  });
});

describe('who is checked', () => {
  test.for([
    ['Codex and Claude Code', {}, {}],
    ['Gemini CLI and Codex', {}, { harness: ['gemini-cli', 'codex@0.177.3'] }],
    ['Claude Code and Qoder', project({ harness: ['claude-code', 'qoder'] }), {}],
    ['Codex', project({ harness: ['claude-code', 'qoder'] }), { harness: ['codex'] }],
    ['Claude Code', project({ harness: 'claude-code' }), {}],
  ])('%s, with %j and %j', ([who, files, flags]) => {
    expect(checked({ ...BOTH, ...files }, flags)).toBe(`Checked ${who}.`);
  });

  test("an editor's pick adds a harness, and takes none away", () => {
    expect(checked(BOTH, {}, [{}, { harness: 'qoder' }])).toBe(
      'Checked Qoder, Codex and Claude Code.',
    );
  });

  test('a name in the list that is no harness is a finding, and the others stay', () => {
    const files = { ...BOTH, ...project({ harness: ['cursor', 'codex'] }) };
    expect([checked(files), summary(files)]).toEqual([
      'Checked Codex.',
      ['.prompt-inspector.json invalid-config error'],
    ]);
  });

  test('a saved working folder is shown, and narrows nothing; a pick undoes it', () => {
    const files = {
      ...BOTH,
      'a/x': '',
      'b/AGENTS.md': TOO_LONG,
      ...project({ options: { cwd: 'a' } }),
    };
    expect(summary(files)).toContain('b/AGENTS.md truncated error');
    const startOf = (model) =>
      model.beside(model.topReaders.shown[0], `${ROOT}/b/x`).discovery.chain.workingFolder;
    expect(nameOf(startOf(open(files)))).toBe('a');
    expect(nameOf(startOf(open(files, {}, [{}, { options: { codex: { cwd: null } } }])))).toBe('b');
  });
});

test('one cause is one finding that lists its files, and errors come first', () => {
  const files = {
    ...BOTH,
    'AGENTS.md': TOO_LONG,
    'CLAUDE.md': '@gone.md\n@AGENTS.md',
    'a/AGENTS.md': 'A.',
    'b/AGENTS.md': 'B.',
  };
  const found = diagnostics(files, { harness: ['claude-code', 'codex'] });
  expect(found.slice(0, 2).map(({ code }) => code)).toEqual(['truncated', 'dropped']);
  expect(found.filter(({ code }) => code === 'dropped')).toMatchObject([
    { message: expect.stringMatching(/^None of a\/AGENTS.md and b\/AGENTS.md reaches/) },
  ]);
});

test("a fault in the user's own files does not fail the repository, unless that is what is opened", () => {
  const files = {
    ...GIT,
    'CLAUDE.md': 'A.',
    '../.claude/CLAUDE.md': '@~/gone.md',
    ...project({ rules: { 'broken-import': 'error' } }),
  };
  expect(summary(files)).toEqual(['../.claude/CLAUDE.md broken-import information']);
  const own = modelOf(hostWith(files), '/home/ada/.claude');
  expect(diagnosticsOf(prompts(own))[0].severity).toBe('warning');
});

describe('options', () => {
  const args = ['--model', 'x'];
  const owners = (...given) =>
    prompts(open(...given)).flatMap(({ harness, launch }) =>
      launch.options.args ? harness.id : [],
    );

  test.for([
    [['codex'], project({ options: { args } })],
    [['claude-code'], project({ harness: ['claude-code', 'codex'], options: { args } })],
    [['claude-code'], project({ options: { 'claude-code': { args } } })],
  ])('belong to %j in %j', ([ids, files]) => {
    expect(owners({ ...BOTH, ...files })).toEqual(ids);
    expect(owners({ ...BOTH, ...files }, {}, [{}, { harness: 'qoder' }])).toEqual(ids);
  });

  test('those of a named harness do not pass to another that a flag names', () => {
    const files = { ...BOTH, ...project({ harness: 'codex', options: { args } }) };
    expect(owners(files, { harness: 'claude-code' })).toEqual([]);
  });

  test('picks of format 1 apply, and stay with their harness when another is picked', () => {
    const stored = {
      harness: 'codex@0.177.3',
      capture: 'off',
      options: { args, working_dir: '/w' },
    };
    expect(owners(BOTH, {}, [{}, stored])).toEqual(['codex']);
    const switched = withHarness(stored, 'claude-code', {
      id: 'codex',
      optionNames: ['args', 'cwd'],
    });
    expect(switched).toEqual({
      harness: 'claude-code',
      options: { working_dir: '/w', codex: { args } },
    });
    expect(owners(BOTH, {}, [{}, switched])).toEqual(['codex']);
    expect(withOptions(stored, 'codex', { args: undefined }).options).toEqual({
      working_dir: '/w',
    });
  });
});

describe('saving picks', () => {
  function save(files, picks, settings = {}) {
    const model = open(files, {}, [settings, picks]);
    const { change, remaining } = savePicks(model.inspect(model.topReaders.shown[0]), picks);
    return { text: textAfter(change), remaining };
  }

  test('keeps the other harnesses checked, and each option with its own', () => {
    const { text, remaining } = save(BOTH, { harness: 'claude-code', options: { args: ['-p'] } });
    expect(JSON.parse(text)).toEqual({
      harness: ['claude-code', 'codex'],
      options: { 'claude-code': { args: ['-p'] } },
    });
    expect(remaining).toEqual({});
  });

  test('writes no value that the harness refuses', () => {
    const { text } = save(BOTH, { options: { codex: { args: '--model x', cwd: ROOT } } });
    expect(JSON.parse(text)).toEqual({ options: { codex: { cwd: '.' } } });
  });

  test('keeps a pick that a setting would otherwise override', () => {
    const { remaining } = save(BOTH, { harness: 'claude-code' }, { harness: 'codex' });
    expect(remaining).toEqual({ harness: 'claude-code' });
  });

  test("does not hand the file's options to another harness", () => {
    const files = { ...BOTH, ...project({ options: { args: ['-m', 'x'] } }) };
    expect(JSON.parse(save(files, { harness: 'claude-code' }).text).harness).toEqual([
      'codex',
      'claude-code',
    ]);
  });
});
