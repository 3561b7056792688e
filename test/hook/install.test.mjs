import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HARNESSES, withHook, withoutHook } from '../../server/src/core';
import { parseJson, plainValue } from '../../server/src/core/base/syntax/json';
import { SEEDED } from '../properties/workspaces.mjs';
import { CLI, scratch } from '../support/scratch.mjs';

const hook = ({ env }, ...args) =>
  spawnSync(process.execPath, [CLI, 'hook', ...args], { env, encoding: 'utf8' });
const OTHER = { matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] };
const valueOf = (text) => plainValue(parseJson(text, ''));

test.each([
  ['claude-code', '.claude/settings.json', 'PostToolUse'],
  ['codex', '.codex/hooks.json', 'PostToolUse'],
  ['gemini-cli', '.gemini/settings.json', 'AfterTool'],
])(
  '%s: installing keeps the rest and is idempotent, and uninstalling restores the file',
  (id, name, event) => {
    const before = `\uFEFF{\r\n  // Mine.\r\n  "hooks": {\r\n    "${event}": [\r\n      ${JSON.stringify(OTHER)}\r\n    ]\r\n  }\r\n}\r\n`;
    const folder = scratch({ [`../${name}`]: before });
    const text = () => fs.readFileSync(folder.at(`../${name}`), 'utf8');
    expect(hook(folder, 'install', id).stdout).toMatch(/^Added the hook.*\n.*(trust|session)/);
    const installed = text();
    expect(valueOf(installed).hooks[event]).toEqual([
      OTHER,
      expect.objectContaining({ matcher: expect.any(String) }),
    ]);
    expect([hook(folder, 'install', id).stdout, text()]).toEqual([
      expect.stringContaining('already'),
      installed,
    ]);
    expect([hook(folder, 'uninstall', id).status, text()]).toEqual([0, before]);
  },
);

test('settings that hold only a comment keep it', () => {
  const folder = scratch({ '../.gemini/settings.json': '// Mine.\r\n' });
  expect(hook(folder, 'install', 'gemini-cli').status).toBe(0);
  const text = fs.readFileSync(folder.at('../.gemini/settings.json'), 'utf8');
  expect(text).toMatch(/^\/\/ Mine\.\r\n\{\r\n/);
  expect(valueOf(text).hooks.AfterTool).toHaveLength(1);
});

test('the installed command runs with nothing on PATH, from a state folder with an awkward name', () => {
  const folder = scratch({
    '.git/HEAD': '',
    'AGENTS.md': 'word '.repeat(8000),
    '.codex/config.toml': '',
  });
  const env = {
    ...folder.env,
    XDG_STATE_HOME: folder.at("../Ada's $state"),
    LOCALAPPDATA: folder.at('../a b'),
  };
  hook({ env }, 'install', 'codex');
  const [{ command }] = JSON.parse(fs.readFileSync(folder.at('../.codex/hooks.json'))).hooks
    .PostToolUse[0].hooks;
  const input = JSON.stringify({
    cwd: folder.root,
    tool_input: { file_path: 'AGENTS.md' },
    tool_response: { originalFile: '' },
  });
  expect(
    spawnSync(command, { shell: true, env: { ...env, PATH: '' }, input, encoding: 'utf8' }).stdout,
  ).toContain('must go');
  expect(hook({ env }, 'uninstall', 'codex').stdout).toMatch(/^Removed/);
});

test.each(['  ', '    ', '\t'])(
  'the hook is laid out like the rest, with the indent %j',
  (indent) => {
    const { hooks } = HARNESSES.find(({ id }) => id === 'claude-code');
    const tidy = (value) => JSON.stringify(value, undefined, indent).replaceAll('\n', '\r\n');
    for (const value of [{ model: 'a' }, { hooks: { PostToolUse: [OTHER] } }]) {
      const installed = withHook(tidy(value), '', hooks, '/s/prompt-inspector/hook/run');
      expect(installed).toBe(tidy(JSON.parse(installed)));
    }
  },
);

test('minified settings come back byte for byte', () => {
  const { hooks } = HARNESSES.find(({ id }) => id === 'claude-code');
  for (const value of [{ model: 'a' }, { hooks: { Stop: [OTHER] } }]) {
    const before = JSON.stringify(value);
    expect(withoutHook(withHook(before, '', hooks, '/s/prompt-inspector/hook/run'), '')).toBe(
      before,
    );
  }
});

test('settings that are broken are left alone, and so is an unknown harness', () => {
  const folder = scratch({ '../.claude/settings.json': '{"hooks": ' });
  expect(hook(folder, 'install', 'claude-code')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('was not changed: at line 1,'),
  });
  expect(fs.readFileSync(folder.at('../.claude/settings.json'), 'utf8')).toBe('{"hooks": ');
  expect(hook(folder, 'install', 'qoder')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('claude-code'),
  });
});

test("OpenClaw's plugin appends the message to a result, and once uninstalled registers nothing", () => {
  const folder = scratch({
    'SOUL.md': 'Be kind.',
    'IDENTITY.md': 'Heron',
    'MEMORY.md': 'word '.repeat(5000),
  });
  const [, plugin] = /^Wrote the plugin to (.*)\.\n.*:\n {2}openclaw plugins install --link/.exec(
    hook(folder, 'install', 'openclaw').stdout,
  );
  const script = `
    const { default: plugin } = await import(require('node:url').pathToFileURL(process.argv[1]));
    const event = { toolName: 'write', args: { path: 'MEMORY.md' }, cwd: process.cwd(), result: { content: ['done'] } };
    plugin.register({ registerAgentToolResultMiddleware: async (run) => console.log(JSON.stringify(await run(event))) });`;
  const answer = () =>
    spawnSync(process.execPath, ['-e', `(async () => {${script}})()`, `${plugin}/index.js`], {
      env: folder.env,
      cwd: folder.root,
      encoding: 'utf8',
    }).stdout;
  expect(JSON.parse(answer()).result.content).toEqual([
    'done',
    { type: 'text', text: expect.stringContaining('must go') },
  ]);
  hook(folder, 'uninstall', 'openclaw');
  expect(answer()).toBe('');
});

test('any settings keep their values and comments, with the hook and after it', () => {
  const { hooks } = HARNESSES.find(({ id }) => id === 'claude-code');
  const groups = fc.array(fc.constant(OTHER), { minLength: 1, maxLength: 2 });
  const events = fc.dictionary(fc.constantFrom('Stop', ...hooks.events), groups, {
    minKeys: 1,
    noNullPrototype: true,
  });
  const settings = fc.record(
    { model: fc.constant('a//b'), hooks: events },
    { requiredKeys: [], noNullPrototype: true },
  );
  const untidy = fc.constantFrom(
    (text) => text,
    (text) => text.replace(/\n/g, ' // note\n'),
    (text) => text.replace(/([\]}"])\n/g, '$1,\n'),
    (text) => text.replace(/\s+/g, ''),
  );
  fc.assert(
    fc.property(settings, untidy, (value, spoil) => {
      const before = spoil(JSON.stringify(value, undefined, 2));
      const installed = withHook(before, '', hooks, '/s/prompt-inspector/hook/run');
      for (const event of hooks.events)
        expect(valueOf(installed).hooks[event].slice(0, -1)).toEqual(value.hooks?.[event] ?? []);
      expect(withHook(installed, '', hooks, '/s/prompt-inspector/hook/run')).toBe(installed);
      const after = withoutHook(installed, '');
      expect([valueOf(after), after.split('// note').length]).toEqual([
        value,
        before.split('// note').length,
      ]);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});
