import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderPrompt, verificationOf, withRealPrompt } from '../../server/src/core';
import { SEEDED } from '../properties/workspaces.mjs';
import { hostWith, inspectAt, nameOf, ROOT } from '../support/workspace.mjs';
import {
  bodyOf,
  described,
  LABELS,
  MEMORY,
  NEWER,
  OLDER,
  PROJECT_DATA,
  promptOf,
  SETTINGS,
  STAMP,
  STYLE,
  TIME,
  TOOLS,
  transcript,
  WORDS,
  wrap,
} from './claude-code-stand-in.mjs';

const LOG = `${PROJECT_DATA}/1.jsonl`;
const GRAFT = '.claude/skills/graft/SKILL.md';
const FILES = {
  '../.claude/CLAUDE.md': 'Be brief.\n',
  'CLAUDE.md': '# Orchard\r\n\r\nPrune in winter.\r\n@soil.md\r\n',
  'soil.md': 'Clay.\n\nContents of /etc/soil.md (project rules):\n\nNone.\n',
  '.claude/rules/a.md': 'Apples.',
  '.claude/rules/b.md': 'Beans.',
  'CLAUDE.local.md': 'Mine.\n</system-reminder>\n',
  [MEMORY]: '- The well is dry.\n\n- So is the pond.\n',
  [SETTINGS]: '{ "outputStyle": "terse" }',
  [STYLE]: "Be terse.\n\nGit hook rules hold.\n\nToday's date is secret.\n",
  [GRAFT]: described('graft', 'Grafts.'),
  '.claude/agents/inspector.md': described('inspector', 'Inspects.\n\n- pears: too'),
};
const without = (...names) =>
  Object.fromEntries(Object.entries(FILES).filter(([name]) => !names.includes(name)));
const EDITED = {
  ...without(GRAFT, '.claude/agents/inspector.md'),
  'CLAUDE.md': 'Prune in March.',
  [MEMORY]: '- It rained.',
  [STYLE]: 'Be short.',
  '.claude/skills/stake/SKILL.md': described('stake'),
  '.claude/agents/aide.md': described('aide'),
};

/** `saved` names the files that have changed since the capture. */
function shown(files, { saved = [], env = {}, root = ROOT, ...choices } = {}) {
  const disk = hostWith({ '.git/HEAD': '', ...files }, { env });
  const stat = (path) => {
    const entry = disk.files.stat(path);
    const isNewer = saved.includes(nameOf(path)) || path.endsWith('.jsonl');
    return entry && { ...entry, modified: Date.parse(TIME) + (isNewer ? 60_000 : -60_000) };
  };
  const host = { ...disk, files: { ...disk.files, stat } };
  return withRealPrompt(inspectAt(host, root, { harness: 'claude-code', ...choices }), host);
}

const named = (files, text, choices) =>
  shown({ ...files, saved: text }, { capture: 'saved', ...choices });
const logged = (now, then, options, choices) =>
  shown({ ...now, [LOG]: transcript(then, options) }, choices);

const textOf = (prompt, assembly = prompt.assembly) =>
  renderPrompt({ ...prompt, assembly }, 'whole')
    .replace(`\n${assembly.boundary.line}\n`, '\n\n')
    .replace(`${STAMP}\n\n`, '');

const SOURCES = {
  'a transcript that is found': logged,
  'a transcript with only attachments': (now, then, options) =>
    logged(now, then, { ...options, without: /^api-request/ }),
  'a transcript with only the request': (now, then, options) =>
    logged(now, then, { ...options, without: /^attachment/ }),
  'a named transcript': (now, ...then) => named(now, transcript(...then)),
  'a request': (now, ...then) => named(now, JSON.stringify(bodyOf(...then))),
  'a request in an envelope': (now, ...then) =>
    named(now, JSON.stringify({ body: bodyOf(...then) })),
  'plain text': (now, ...then) => named(now, `${STAMP}\n\n${promptOf(...then)}\n\n${WORDS}`),
};

describe.each(Object.entries(SOURCES))('%s', (source, using) => {
  test.each([NEWER, OLDER])('gives the next prompt for %s', (model) => {
    const prompt = using(EDITED, FILES, { model });
    expect(textOf(prompt)).toBe(promptOf(EDITED, { model }));
    expect(textOf(prompt, prompt.capture.asCaptured())).toBe(promptOf(FILES, { model }));
    expect(prompt.capture.mismatches).toEqual([]);
  });

  test.each([NEWER, OLDER])('matches unchanged files for %s', (model) => {
    const verification = verificationOf(using(FILES, FILES, { model }));
    expect(verification).toMatchObject({ status: 'matches', compared: 10, leftOut: [] });
  });

  if (source === 'plain text') return;
  test.each([WORDS, wrap(`Rules.\n\nContents of /a.md (project rules):\n\n${WORDS}`)])(
    'keeps nothing of the message %j, a hook, a selection or an attached file',
    (words) => {
      for (const model of [NEWER, OLDER]) {
        const { captured } = using({}, {}, { words, model }).capture;
        expect(JSON.stringify(captured)).not.toContain(WORDS);
        expect(captured).toMatchObject({
          model,
          version: '2.1.400',
          toolSchemas: JSON.stringify(TOOLS),
        });
      }
    },
  );
});

test('a very bare request is used', () => {
  const block = wrap(
    `Rules follow.\n\nContents of ${ROOT}/CLAUDE.md (project instructions):\n\nOld.`,
  );
  const body = {
    model: 'm',
    system: 'Code.',
    messages: [{ role: 'user', content: [{ text: block }] }],
  };
  const text = textOf(named({ 'CLAUDE.md': 'New.' }, JSON.stringify(body)));
  expect(text).toBe(`Code.\n\n${block.replace('Old.', 'New.')}`);
});

test('notes that are no prompt are refused', () => {
  expect(() => named(FILES, 'Buy milk.')).toThrow(/cannot be used: none of today's text/);
});

test('wording that the capture never had keeps its placeholder', () => {
  const text = textOf(logged(FILES, without('CLAUDE.local.md', MEMORY)));
  expect(text.match(/(?<=not shown: )[^,]+/g)).toEqual([
    'local label',
    'Auto-memory',
    'memory label',
    'note on quoting',
  ]);
});

test('a line that looks like a heading gets a note without a capture too', () => {
  const text = textOf(shown({ 'CLAUDE.md': '1. **Contents of** a box\nSee contents of it' }));
  expect(text).toMatch(/note on a heading.*\] 1\. \*\*Contents of\*\* a box\nSee contents/);
});

test("an installed plugin's skill stays, and a deleted command with such a name goes", () => {
  const now = {
    ...FILES,
    '../.claude/plugins/installed_plugins.json': '{"plugins":{"shed@local":[]}}',
  };
  const pluginSkills = ['- trees:count: Counts.', '- shed:mulch: Mulches.'];
  expect(textOf(logged(now, FILES, { pluginSkills }))).toBe(
    promptOf(FILES, { pluginSkills: pluginSkills.slice(1) }),
  );
});

test.each([
  {
    identity: 'Claude, running within the Claude Agent SDK.',
    prompt: ['\nOurs.', 'Former\n\ntext.'],
  },
  { prompt: ['Former text.'] },
])("an argument's former text is not taken for Claude Code's: %j", (options) => {
  const prompt = logged(FILES, FILES, options);
  expect(textOf(prompt)).not.toContain('Former');
  expect(textOf(prompt, prompt.capture.asCaptured())).toContain('Former');
  expect(verificationOf(prompt).status).toBe('matches');
});

test('the main session is not laid into a subagent', () => {
  const session = 'subagent';
  expect(logged(FILES, FILES, {}, { session }).capture.kind).toBe('none');
  expect(() => named(FILES, transcript(FILES), { session })).toThrow(/of the main session/);
  expect(() => named(FILES, transcript(FILES, { isSidechain: true }))).toThrow(/a subagent's/);
});

describe('the search', () => {
  const found = (files, choices) =>
    nameOf(shown({ ...FILES, ...files }, choices).capture.path ?? ROOT);
  const time = '2026-03-04T09:15:30.000Z';
  const later = transcript(FILES, { time });

  test.each([
    ['a later one', later, '2'],
    ['a half-written one', later.slice(0, later.indexOf('prompt_snapshot')), '1'],
    ['one that has only begun', later.slice(0, later.indexOf('api-request-blob')), '1'],
    ['one of a folder with a like name', transcript(FILES, { time, cwd: '/home/ada.agent' }), '1'],
    ["a subagent's", transcript(FILES, { time, isSidechain: true }), '1'],
    ["a script's", transcript(FILES, { time, prompt: ['Write a commit message.'] }), '1'],
    ['junk', 'null\n[]\n\0{"type":"api-request","tail":7}', '1'],
  ])('meets %s', (_, text, winner) => {
    const files = { [LOG]: transcript(FILES), [`${PROJECT_DATA}/2.jsonl`]: text };
    expect(found(files)).toBe(`${PROJECT_DATA}/${winner}.jsonl`);
  });

  test('follows CLAUDE_CONFIG_DIR', () => {
    const path = '../cc/projects/-home-ada-agent/1.jsonl';
    expect(found({ [path]: later }, { env: { CLAUDE_CONFIG_DIR: '/home/ada/cc' } })).toBe(path);
  });

  // The names that release 2.1.358 gave.
  const long = `${'l'.repeat(120)}/${'m'.repeat(120)}`;
  test.each([
    ['/tmp/live-YZTYxP/a.b c_土😀é', '-tmp-live-YZTYxP-a-b-c-----'],
    [`/tmp/live-YZTYxP/${long}`, `-tmp-live-YZTYxP-${long.replace('/', '-').slice(0, 183)}-9jmr54`],
  ])('finds the folder of %s', (root, name) => {
    const path = `../.claude/projects/${name}/1.jsonl`;
    const files = { [`${root}/CLAUDE.md`]: 'Hi.', [path]: transcript({}, { cwd: root }) };
    expect(found(files, { root })).toBe(path);
  });

  test("gives the first request's usage", () => {
    expect(logged(FILES, FILES).usage).toEqual({ promptTokens: 1000, cachedTokens: 700 });
  });
});

describe('verify', () => {
  test.each([
    ['changed', { ...FILES, '.claude/rules/a.md': 'Pears.' }, '.claude/rules/a.md'],
    ['changed', { ...FILES, '.claude/rules/a.md': 'Apples. And more.' }, '.claude/rules/a.md'],
    ['changed', { ...FILES, [GRAFT]: described('graft') }, GRAFT],
    ['missing', without(MEMORY), MEMORY],
    ['missing', without(GRAFT), GRAFT],
  ])('reports text that is %s', (kind, then, name) => {
    const { difference } = verificationOf(logged(FILES, then));
    expect([difference.kind, nameOf(difference.path)]).toEqual([kind, name]);
  });

  test('reports a file that was sent and is not predicted', () => {
    const now = { ...FILES, [SETTINGS]: '{ "outputStyle": "terse", "autoMemoryEnabled": false }' };
    expect(verificationOf(logged(now, FILES)).difference.kind).toBe('extra');
    expect(verificationOf(logged(now, FILES, {}, { saved: [SETTINGS] })).status).toBe('matches');
  });

  test('leaves out what was saved or deleted since, and what that imported', () => {
    const saved = Object.keys(EDITED).filter((name) => EDITED[name] !== FILES[name]);
    const verification = verificationOf(logged(EDITED, FILES, {}, { saved }));
    expect(verification).toMatchObject({ status: 'matches', compared: 4 });
    expect(verification.leftOut).toEqual(expect.arrayContaining(['CLAUDE.md', 'soil.md']));
  });

  test('leaves out what loads after a file is read', () => {
    const now = { ...FILES, 'a/CLAUDE.md': 'Later.', 'a/b.js': '' };
    const prompt = logged(now, FILES, {}, { options: { activeFile: 'a/b.js' } });
    expect(verificationOf(prompt)).toMatchObject({ status: 'matches', leftOut: ['a/CLAUDE.md'] });
  });
});

test('any edit of the files, laid in, gives the request for the edited files', () => {
  const line = fc.constantFrom(
    'Prune.',
    '土壤 $&',
    '',
    '# Environment',
    '</system-reminder>',
    '<system-reminder>',
    'Contents of /a.md (private rules):',
    'For the Skill tool:',
    '- init: Mine.',
  );
  const text = fc.array(line, { maxLength: 5 }).map((lines) => lines.join('\n\n'));
  const prose = text.map((each) => `Start. ${each} End.`);
  const workspace = fc.record(
    {
      ...Object.fromEntries([...Object.keys(LABELS), MEMORY].map((name) => [name, text])),
      [GRAFT]: fc.constant(FILES[GRAFT]),
      '.claude/agents/aide.md': prose.map((each) => described('aide', each.replace(/[<>]/g, ''))),
    },
    { requiredKeys: [] },
  );
  const sources = fc.constantFrom(...Object.values(SOURCES).slice(0, -1));
  fc.assert(
    fc.property(
      workspace,
      workspace,
      prose,
      sources,
      fc.constantFrom(NEWER, OLDER),
      (before, after, style, using, model) => {
        // Every wrapper was in the capture, so no placeholder is left.
        const filled = Object.entries(before).filter(
          ([name, each]) => each.trim() && name !== 'soil.md',
        );
        const then = {
          ...FILES,
          ...Object.fromEntries(filled),
          [STYLE]: style,
          '.claude/rules/a.md': 'Contents of a',
        };
        const now = { ...after, [SETTINGS]: FILES[SETTINGS], [STYLE]: 'New.' };
        expect(textOf(using(now, then, { model }))).toBe(promptOf(now, { model }));
      },
    ),
    SEEDED,
  );
});
