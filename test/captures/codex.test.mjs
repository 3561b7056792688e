import { posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderPrompt, verificationOf, withRealPrompt } from '../../server/src/core';
import { budget, CODEX, PROJECT_CONFIG, trust, USER_CONFIG } from '../harnesses/codex-support.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { hostWith, inspectAt, nameOf, ROOT } from '../support/workspace.mjs';
import {
  BASE,
  CHAIN,
  CWD,
  message,
  request,
  rollout,
  skill,
  textsOf,
  TIME,
  TOOLS,
  USER_FILE,
  WORDS,
} from './codex-stand-in.mjs';

const logAt = (day, home = '../.codex') =>
  `${home}/sessions/2026/03/${day}/rollout-2026-03-${day}T09-15-00-1.jsonl`;
const LOG = logAt('04');
const GRAFT = '.agents/skills/graft/SKILL.md';
const FILES = {
  [USER_FILE]: 'Be brief.\n',
  'AGENTS.md': '# Orchard\r\n\r\nPrune in winter.\r\n',
  'a/AGENTS.md': '# Pears\n\nThin in June.\n',
  [GRAFT]: skill('graft'),
};
const EDITED = {
  ...FILES,
  'AGENTS.md': 'Prune in March.',
  '../.codex/skills/s/SKILL.md': skill('s'),
};

const without = (name) => Object.fromEntries(Object.entries(FILES).filter(([key]) => key !== name));

/** `saved` names the files and folders that have changed since the capture. */
function shown(files, { capture, saved = [], env = {} } = {}) {
  const disk = hostWith({ '.git/HEAD': '', 'a/code.js': '', ...files }, { env });
  const stat = (path) => {
    const entry = disk.files.stat(path);
    const modified = Date.parse(TIME) + (saved.includes(nameOf(path)) ? 60_000 : -60_000);
    return entry && { ...entry, modified };
  };
  const host = { ...disk, files: { ...disk.files, stat } };
  return withRealPrompt(inspectAt(host, CWD, { ...CODEX, capture }), host);
}

const named = (files, text) => shown({ ...files, 'a/saved': text }, { capture: 'saved' });

const textOf = (prompt, assembly = prompt.assembly) =>
  renderPrompt({ ...prompt, assembly }, 'whole').replace(`\n${assembly.boundary.line}\n`, '\n\n');

const sent = (files, options) => textsOf(files, options).join('\n\n');

const SOURCES = {
  'a rollout that is found': (now, ...then) => shown({ ...now, [LOG]: rollout(...then) }),
  'a named rollout': (now, ...then) => named(now, rollout(...then)),
  'a request': (now, ...then) => named(now, request(...then)),
  'a request in an envelope': (now, ...then) => named(now, `{"body":${request(...then)}}`),
  'plain text': (now, ...then) => named(now, `${sent(...then)}\n\n${WORDS}`),
};

describe.each(Object.entries(SOURCES))('%s', (_, using) => {
  test.each([{}, { isOlder: true }])('gives the next prompt, in the layout %j', (layout) => {
    const prompt = using(EDITED, FILES, layout);
    expect(textOf(prompt)).toBe(sent(EDITED, layout));
    expect(textOf(prompt, prompt.capture.asCaptured())).toBe(sent(FILES, layout));
    expect(prompt.capture.mismatches).toEqual([]);
  });

  test('matches unchanged files', () => {
    const verification = verificationOf(using(FILES, FILES));
    expect(verification).toMatchObject({ status: 'matches', compared: 4, leftOut: [] });
  });
});

describe.each(Object.entries(SOURCES).slice(0, 3))('%s', (_, using) => {
  test.each([
    WORDS,
    `<environment_context>${WORDS}</environment_context>`,
    `# AGENTS.md instructions\n\n<INSTRUCTIONS>\n${WORDS}\n</INSTRUCTIONS>`,
  ])('keeps nothing of the message %j, nor of a hook', (words) => {
    const { capture } = using({}, {}, { words });
    expect(JSON.stringify(capture.captured)).not.toContain(WORDS);
    expect(capture.captured.toolSchemas).toBe(JSON.stringify(TOOLS));
  });

  test.each(['Old.', '<rules>Old.</rules>'])(
    'replaces the developer instructions %j',
    (developer) => {
      const now = { ...FILES, [USER_CONFIG]: 'developer_instructions = "New."' };
      expect(textOf(using(now, FILES, { developer }))).toBe(sent(FILES, { developer: 'New.' }));
      expect(textOf(using(FILES, FILES, { developer }))).toBe(sent(FILES));
    },
  );

  test("puts the user's base prompt in the place of Codex's", () => {
    const now = { ...FILES, [USER_CONFIG]: 'instructions = "Mine."' };
    expect(textOf(using(now, FILES))).toBe(sent(FILES, { base: 'Mine.' }));
  });
});

test("a message that only looks like Codex's context is not kept", () => {
  const input = [
    message('developer', { base: BASE }),
    message('developer', { tools: '<tools>None.</tools>' }),
    message('user', { words: `<environment_context>${WORDS}</environment_context>` }),
  ];
  const prompt = named({}, JSON.stringify({ input, client_metadata: {} }));
  expect(textOf(prompt)).toBe(`${BASE}\n\n<tools>None.</tools>`);
});

test('a request with only a base prompt and the files leaves no placeholder', () => {
  const files = { 'AGENTS.md': 'Use tabs.\n' };
  const block = textsOf(files).at(-2);
  const input = [message('developer', { base: BASE }), message('user', { block })];
  expect(textOf(named(files, JSON.stringify({ input })))).toBe(`${BASE}\n\n${block}`);
});

test('notes are refused', () => {
  expect(() => named(FILES, 'Buy twine.')).toThrow(/none of today's text is in it/);
});

describe('a rollout', () => {
  const using = (options, now = FILES) => shown({ ...now, [LOG]: rollout(FILES, options) });

  test("gives the release, the time and the first request's usage", () => {
    const { capture, usage } = using();
    expect(capture.captured).toMatchObject({ version: '0.180.0', time: Date.parse(TIME) });
    expect(usage).toEqual({ promptTokens: 1000, cachedTokens: 700 });
  });

  test('has named sections in their zones and messages', () => {
    const rows = using()
      .assembly.sections.filter(({ isCaptured }) => isCaptured)
      .map(({ title, zone, message: place }) => [title, zone, place]);
    expect(rows).toEqual([
      ['Base prompt', 'stable', undefined],
      ['Manner', 'stable', undefined],
      ['About skills', 'stable', 'developer message'],
      ['sketch', 'stable', 'developer message'],
      ['Permissions', 'stable', 'developer message'],
      ['Environment context', 'volatile', 'first user message'],
    ]);
  });

  test("does not pass the user's former base prompt for Codex's", () => {
    const text = textOf(using({ base: 'Mine.', isCustom: true }));
    expect(text).toMatch(/^\[Codex built-in, not shown: Base prompt/);
    expect(text).not.toContain('Mine.');
  });

  test('loses the advice on plans unless that tool is on', () => {
    const base =
      'A.\n\n## Planning\nB.\n### More\nC.\n\n## Work\n- Keep a checklist or task list.\n- D.';
    const options = { isOlder: true, base };
    expect(textOf(using(options))).toBe(sent(FILES, { ...options, base: 'A.\n\n## Work\n- D.' }));
    const now = { ...FILES, [USER_CONFIG]: 'tools.update_plan.enabled = true' };
    expect(textOf(using(options, now))).toBe(sent(FILES, options));
  });

  test("keeps a plugin's skills, under their new number", () => {
    const options = { plugin: '/home/ada/.codex/plugins/cache/shed/tools/1/skills' };
    expect(textOf(using(options, EDITED))).toBe(sent(EDITED, options));
    expect(verificationOf(using(options)).status).toBe('matches');
  });

  test('of another model or folder says so', () => {
    const now = { ...FILES, [USER_CONFIG]: 'model = "gpt-5.5"' };
    const { mismatches } = named(now, rollout(FILES, { cwd: ROOT })).capture;
    expect(mismatches.map(({ of }) => of)).toEqual(['workspace', 'config']);
  });
});

describe('the search', () => {
  const whole = rollout(FILES);
  const found = (logs, options) => nameOf(shown({ ...FILES, ...logs }, options).capture.path);

  test('takes the newest', () => {
    expect(found({ [LOG]: whole, [logAt('10')]: whole, [logAt('09')]: whole })).toBe(logAt('10'));
  });

  test.each([
    ['of another folder', rollout(FILES, { cwd: ROOT })],
    ['of a subagent', rollout(FILES, { meta: { source: { subagent: 'review' } } })],
    ['of a fork', rollout(FILES, { meta: { forked_from_id: '1' } })],
    ['that is half written', whole.slice(0, whole.indexOf('Prune'))],
    ['that is empty', ''],
    ['that is no log', 'null\n[]\n'],
  ])('passes over one %s', (_, newer) => {
    expect(found({ [LOG]: whole, [logAt('05')]: newer })).toBe(LOG);
  });

  test('follows CODEX_HOME', () => {
    const moved = logAt('01', '../moved');
    const env = { CODEX_HOME: '/home/ada/moved' };
    expect(found({ [LOG]: whole, [moved]: whole }, { env })).toBe(moved);
  });

  test('reads only the start of a long log, and check reads none of it', () => {
    const disk = hostWith({ '.git/HEAD': '', ...FILES, [LOG]: whole + '{}\n'.repeat(1e6) });
    let reached = 0;
    const open = (path) => {
      const file = disk.files.open(path);
      const slice = (start, end) => file.slice(start, (reached = Math.max(reached, end)) && end);
      return { ...file, slice };
    };
    const host = { ...disk, files: { ...disk.files, open } };
    const inspection = inspectAt(host, CWD, CODEX);
    expect(reached).toBe(0);
    expect(withRealPrompt(inspection, host).capture.kind).toBe('used');
    expect(reached).toBeLessThan(100_000);
  });
});

describe('verify', () => {
  const verified = (now, then, saved) =>
    verificationOf(shown({ ...now, [LOG]: rollout(then) }, { saved }));

  test.each([
    ['other text', FILES, { ...FILES, 'AGENTS.md': 'Other.' }, 'changed', 'AGENTS.md'],
    ['more text', FILES, { ...FILES, [USER_FILE]: 'Be brief.\n\nMore.' }, 'changed', USER_FILE],
    ['no such file', FILES, without('a/AGENTS.md'), 'missing', 'a/AGENTS.md'],
    ['no such skill', FILES, without(GRAFT), 'missing', GRAFT],
    [
      'a file that we leave out',
      { ...FILES, [USER_CONFIG]: budget(31) },
      FILES,
      'extra',
      'a/AGENTS.md',
    ],
    ['text from nowhere', without('a/AGENTS.md'), FILES, 'changed', 'AGENTS.md'],
  ])('fails when Codex sent %s', (_, now, then, kind, name) => {
    const { difference } = verified(now, then);
    expect([difference.kind, nameOf(difference.path)]).toEqual([kind, name]);
  });

  test.each([
    ['edited', { ...FILES, 'AGENTS.md': 'New.' }, FILES, ['AGENTS.md'], 'AGENTS.md'],
    ['emptied', { ...FILES, 'AGENTS.md': '' }, FILES, ['AGENTS.md'], 'AGENTS.md'],
    ['added', FILES, without('AGENTS.md'), ['AGENTS.md'], 'AGENTS.md'],
    ['deleted', without('a/AGENTS.md'), FILES, ['a'], 'AGENTS.md'],
    ['deleted, if it is a skill', without(GRAFT), FILES, [], 'graft/SKILL.md'],
  ])('names a file that was %s', (_, now, then, saved, title) => {
    expect(verified(now, then, saved)).toMatchObject({ status: 'matches', leftOut: [title] });
  });

  test('leaves out a file that has more room since another was shortened', () => {
    const then = { 'AGENTS.md': 'Prune in winter.\n', 'a/AGENTS.md': '# Pears\n\nThin' };
    const now = { ...FILES, 'AGENTS.md': 'Prune.\n', [USER_FILE]: '', [USER_CONFIG]: budget(30) };
    const verification = verified(now, { ...then, [GRAFT]: FILES[GRAFT] }, ['AGENTS.md']);
    expect(verification).toMatchObject({
      status: 'matches',
      leftOut: ['AGENTS.md', 'a/AGENTS.md'],
    });
  });

  test('leaves out a skill whose root has another number since one was added', () => {
    const added = '../.codex/skills/s/SKILL.md';
    const now = { ...FILES, [added]: skill('s') };
    expect(verified(now, FILES, [added])).toMatchObject({
      status: 'matches',
      leftOut: ['s', 'graft'],
    });
    expect(nameOf(verified(now, FILES).difference.path)).toBe(added);
  });

  test('does not blame Codex for a config that was saved since', () => {
    const config = `developer_instructions = "New."\n${trust('trusted')}`;
    const now = { ...FILES, [USER_CONFIG]: config, [PROJECT_CONFIG]: '' };
    expect(verified(now, FILES).status).toBe('differs');
    expect(verified(now, FILES, [USER_CONFIG]).status).toBe('matches');
  });
});

test('after any edit, the prompt is the one that Codex would send next', () => {
  const fragment = fc.constantFrom(
    ...['\n', '\n\n', '\r\n', 'Prune.', '土壤', '\n</INSTRUCTIONS>', '\n\n--- project-doc ---\n\n'],
    ...[
      '<environment_context>',
      '<skills_instructions>',
      '# AGENTS.md instructions\n\n<INSTRUCTIONS>\n',
    ],
  );
  const text = fc.array(fragment, { maxLength: 5 }).map((each) => each.join(''));
  const skills = ['.agents/skills/b', '.agents/skills/t', '../.codex/skills/m'];
  const files = fc.record(
    Object.fromEntries([
      ...[USER_FILE, ...CHAIN].map((name) => [name, text]),
      ...skills.map((folder) => [`${folder}/SKILL.md`, fc.constant(skill(folder.at(-1)))]),
    ]),
    { requiredKeys: [] },
  );
  const source = fc.constantFrom(...Object.keys(SOURCES));
  fc.assert(
    fc.property(files, files, source, fc.boolean(), (then, now, name, isOlder) => {
      const prompt = SOURCES[name](now, then, { isOlder });
      expect(textOf(prompt)).toBe(sent(now, { isOlder }));
      expect(textOf(prompt, prompt.capture.asCaptured())).toBe(sent(then, { isOlder }));
      const saved = Object.keys({ ...then, ...now })
        .filter((file) => then[file] !== now[file])
        .flatMap((file) => [file, posix.dirname(file).replace(/^\.$/, '')]);
      const edited = shown({ ...now, [LOG]: rollout(then) }, { saved });
      expect(verificationOf(edited).difference).toBeNull();
      expect(verificationOf(SOURCES[name](then, then, { isOlder })).status).toBe('matches');
    }),
    SEEDED,
  );
});
