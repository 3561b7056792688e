import { describe, expect, test } from 'vitest';
import { fixesAt, gateFix, isPreferred, planAsFix, refactoringsAt } from '../../server/src/core';
import {
  applyFix,
  fixFiles,
  hostWith,
  modelOf,
  numbered,
  pathOf,
  ROOT,
  STAMP,
  titled,
} from '../support/workspace.mjs';

const NEWEST = { harness: 'openclaw@2026.9.6' };
const GIT = { '.git/HEAD': '' };
const CODEX = { ...GIT, '.codex/config.toml': '' };
const HEALTH = '# Me\n\n## Health\n\nI work best before noon.\n';
const homeConfig = (agents) => ({
  '../.openclaw/openclaw.json': JSON.stringify({
    meta: { lastTouchedVersion: '2026.9.6' },
    agents,
  }),
});

/** The fix of that title at a place in the file, as the gate lets it through. */
function offered(files, name, beginning, { at, flags, editor, ...machine } = {}) {
  const model = modelOf(hostWith(files, machine), ROOT, flags, editor);
  const path = pathOf(name);
  const { inspection } = model.fileAt(path, model.topReaders.shown);
  const start = at
    ? files[name].indexOf(at)
    : (inspection.findings.find((each) => each.path === path)?.span.start ?? 0);
  const place = { path, span: { start, end: start } };
  const fixes = [...fixesAt(inspection, place), ...refactoringsAt(inspection, place)];
  const fix = gateFix(model, titled(fixes, beginning));
  expect(gateFix(model, fix)).toMatchObject({ title: fix.title, changes: fix.changes });
  return fix;
}

describe('for every reader', () => {
  test('a move says who loses what, whichever harness is chosen, and is not preferred', () => {
    const files = {
      ...CODEX,
      '../.codex/config.toml': 'project_doc_max_bytes = 1000',
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': `${numbered(45)}\n## Data\n\n${numbered(9, (n) => `Note ${n}.\n`)}Never drop a table.\n`,
    };
    const fix = offered(files, 'AGENTS.md', 'Move out', {
      at: '## Data',
      flags: { harness: 'codex' },
    });
    expect(fix.title).toMatch(/Claude Code would lose \d+ lines of AGENTS.md, with 1 rule\)$/);
    expect(fix.title).not.toContain('nothing is cut');
    expect(isPreferred(fix)).toBe(false);
  });

  test('a move names the kinds of session that lose the text', () => {
    const { title } = offered({ 'AGENTS.md': `Rules.\n\n${STAMP}\n` }, 'AGENTS.md', 'Move below', {
      flags: NEWEST,
    });
    expect(title).toContain(
      '(OpenClaw in group chats, sub-agents and scheduled runs would lose 1 line',
    );
  });

  test('another agent counts, though one is chosen', () => {
    const list = [
      { id: 'a', workspace: ROOT, default: true },
      { id: 'b', workspace: ROOT, bootstrapMaxChars: 200 },
    ];
    const files = {
      ...homeConfig({ list }),
      'AGENTS.md': numbered(8),
      'TOOLS.md': numbered(8, (n) => `Plug ${n}.\n`),
    };
    const { after, skipped } = fixFiles(files, { agent: 'a' });
    expect(skipped).toEqual([expect.stringMatching(/^OpenClaw's agent b would lose/)]);
    expect(after).toEqual(files);
  });

  test('the real limit counts under a trial, and a plan for the trial is not applied', () => {
    const files = {
      ...homeConfig({ defaults: { workspace: ROOT, bootstrapMaxChars: 450 } }),
      'AGENTS.md': numbered(20),
      'TOOLS.md': numbered(20, (n) => `Plug ${n}.\n`),
    };
    const editor = [{ options: { openclaw: { bootstrapMaxChars: 20_000 } } }];
    expect(offered(files, 'TOOLS.md', 'Merge', { editor }).title).toMatch(/would lose .* AGENTS/);
    const model = modelOf(hostWith(files), ROOT, {}, editor);
    expect(planAsFix(model.inspect(model.readers[0]), []).disabled).toMatch(/trial value/);
  });

  test("an editor's trial is for the agent that it shows", () => {
    const list = ['a', 'b'].map((id) => ({ id, workspace: ROOT, bootstrapMaxChars: 900 }));
    const host = hostWith({ ...homeConfig({ list }), 'SOUL.md': 'Be kind.' });
    const limits = (picks) => {
      const model = modelOf(host, ROOT, {}, [{ ...picks, options: { bootstrapMaxChars: 50 } }]);
      const all = model.readers.map((reader) => model.inspect(reader).discovery);
      return new Set(all.map((each) => `${each.agents.active} ${each.adjustableLimits[0].value}`));
    };
    expect(limits({})).toEqual(new Set(['a 50', 'b 900']));
    expect(limits({ agent: 'b' })).toEqual(new Set(['a 900', 'b 50']));
  });

  test.for([
    [
      'a session',
      { 'SOUL.md': 'Hi', 'memory.md': 'password: hunter2hunter2\n' },
      { ...NEWEST, session: 'group' },
    ],
    [
      'a working folder',
      {
        ...CODEX,
        '../.codex/config.toml': 'project_doc_max_bytes = 100',
        'AGENTS.md': numbered(8),
        'web/AGENTS.md': numbered(3),
        'api/AGENTS.md': 'password: hunter2hunter2\n',
      },
      { options: { cwd: '.' } },
    ],
  ])('no credential starts to be sent to %s that the flags hide', ([, files, flags]) => {
    const { after, skipped } = fixFiles(files, flags);
    expect(skipped).toEqual([expect.stringContaining('a credential')]);
    expect(after).toEqual(files);
  });

  test('of working folders that are alike, the fullest is tried', () => {
    const files = {
      ...CODEX,
      '../.codex/config.toml': 'project_doc_max_bytes = 300',
      'agent.md': numbered(6, (n) => `Top line ${n}.\n`),
      ...Object.fromEntries([2, 13, 3].map((n) => [`p${n}/AGENTS.md`, numbered(n)])),
    };
    expect(fixFiles(files).skipped).toEqual([
      expect.stringMatching(/^Codex started in p13 would lose/),
    ]);
  });

  test("an assistant's persona is not imported into a coding agent unattended", () => {
    const files = {
      'SOUL.md': 'Calm.',
      'IDENTITY.md': 'Fern.',
      'AGENTS.md': 'Garden.',
      'CLAUDE.md': 'Make.',
    };
    expect(fixFiles(files).skipped).toEqual(["Claude Code would get OpenClaw's AGENTS.md."]);
  });
});

describe('no wider audience', () => {
  const moveOut = (files, name, options) =>
    offered(files, name, 'Move out', { at: '## Health', ...options });

  test.for([
    ['.gitignore', 'AGENTS.override.md', 'AGENTS.override.md\n/docs/health.md\n'],
    ['.gitignore', '\uFEFF*.override.md\r\n', '\uFEFF*.override.md\r\n/docs/health.md\r\n'],
    ['.git/info/exclude', '*.override.md\n', '*.override.md\n/docs/health.md\n'],
  ])('a new file joins the %s that covers its source', ([list, before, after]) => {
    const files = { ...CODEX, [list]: before, 'AGENTS.override.md': HEALTH };
    const fix = moveOut(files, 'AGENTS.override.md');
    expect(applyFix(files, fix)[list]).toBe(after);
    expect(fix.changes.slice(0, 2)).toMatchObject([
      { path: pathOf(list) },
      { like: pathOf('AGENTS.override.md') },
    ]);
  });

  test('it is refused if a nested list would bring the new file back', () => {
    const files = {
      ...CODEX,
      '.gitignore': '*.override.md',
      'docs/.gitignore': '!*.md',
      'AGENTS.override.md': HEALTH,
    };
    expect(moveOut(files, 'AGENTS.override.md').disabled).toMatch(/^Git ignores/);
  });

  test('a rename stays ignored, and takes --unsafe-fixes for the second edit', () => {
    const files = {
      ...GIT,
      'CLAUDE.md': 'Tabs.',
      '.gitignore': 'claude.local.md\n',
      'claude.local.md': HEALTH,
    };
    expect(fixFiles(files, {}, { allowsUnsafe: false }).after).toEqual(files);
    expect(fixFiles(files).after['.gitignore']).toBe('claude.local.md\n/CLAUDE.local.md\n');
  });

  test('text from above the repository stays there', () => {
    const files = { ...GIT, '../CLAUDE.md': HEALTH, 'CLAUDE.md': 'Tabs.' };
    expect(moveOut(files, '../CLAUDE.md').disabled).toMatch(/outside the repository/);
  });

  const RETIRED = {
    ...GIT,
    'AGENTS.md': 'Be kind.\n',
    'TOOLS.md': 'The garage opens with 4417.\n',
  };
  test.for([
    ['ignored', { '.gitignore': 'TOOLS.md' }, {}, /^Git ignores/],
    [
      'ignored like a tracked file',
      { '.gitignore': '*.md', '.git/index': '\0\tAGENTS.md\0' },
      {},
      /^Git ignores/,
    ],
    ['ignored by the user', { '../.config/git/ignore': 'TOOLS.md' }, {}, /^Git ignores/],
    ['of a closer mode', {}, { 'TOOLS.md': { mode: 0o640 } }, /^Users who/],
    [
      'of another owner',
      {},
      { 'TOOLS.md': { mode: 0o600, owner: 2 }, 'AGENTS.md': { mode: 0o600 } },
      /^Users who/,
    ],
  ])('a file that is %s is not merged', ([, more, modes, reason]) => {
    const access = Object.fromEntries(
      Object.entries(modes).map(([name, own]) => [pathOf(name), own]),
    );
    expect(fixFiles({ ...RETIRED, ...more }, NEWEST, { access }).skipped).toEqual([
      expect.stringMatching(reason),
    ]);
  });

  test('Ignore quotes nothing of an ignored file', () => {
    const files = { ...GIT, '.gitignore': 'MEMORY.md', 'MEMORY.md': `${STAMP} at the clinic\n` };
    const after = applyFix(files, offered(files, 'MEMORY.md', 'Ignore', { flags: NEWEST }));
    expect(JSON.parse(after['.prompt-inspector.json']).ignore).toEqual([
      { code: 'volatile-in-stable', file: 'MEMORY.md' },
    ]);
  });

  test.for(['CONTRIBUTING.md', '.cursorrules'])(
    'nothing is written through a link to %s',
    (name) => {
      const files = {
        ...GIT,
        [name]: 'Tabs.',
        'CLAUDE.md': { symlink: name },
        'AGENTS.md': 'Test.',
      };
      expect(fixFiles(files).skipped).toEqual([
        `CLAUDE.md is a link to ${name}, which is another document.`,
      ]);
    },
  );

  test('an untrusted workspace is not left by a link above a new folder, nor to list one', () => {
    const files = {
      'CLAUDE.md': HEALTH,
      '.claude': { symlink: '../mine' },
      '../mine/claude.MD': 'x',
    };
    const model = modelOf(hostWith(files, { untrustedRoot: ROOT }), ROOT);
    const changes = [{ path: pathOf('.claude/new/a.md'), edits: [] }];
    expect(gateFix(model, { title: 'Make', changes }).disabled).toMatch(/not trusted/);
    const { files: listed } = model.inspect(model.readers[0]).assembly;
    expect(listed.filter(({ path }) => path.endsWith('.MD'))).toEqual([]);
  });

  test.for([
    [
      { ...GIT, 'AGENTS.md': numbered(1600) },
      { harness: 'codex' },
      'AGENTS.md',
      'all your projects',
    ],
    [
      { 'SOUL.md': numbered(1000), 'openclaw.json': '{}' },
      NEWEST,
      'SOUL.md',
      'may not read that config',
    ],
  ])('raising a limit in a shared or unread config says so (%#)', ([files, flags, name, words]) => {
    expect(offered(files, name, 'Raise', { flags })).toMatchObject({
      title: expect.stringContaining(words),
      grade: 'manual',
    });
  });
});

describe('no pointer is left dead', () => {
  test('a merge rewrites them, and is not made twice after a stop', () => {
    const files = {
      'AGENTS.md': 'Ask first.\n',
      'SOUL.md': 'Write device notes in `TOOLS.md`.\n\n```\ncat TOOLS.md\n```\n',
      'README.md': 'See [tools](./TOOLS.md#pump). TOOLS.md is old.\n',
      'TOOLS.md': '# TOOLS.md\n\n- The pump is on plug 3.\n',
    };
    const { after } = fixFiles(files, NEWEST);
    expect(after['SOUL.md']).toBe(files['SOUL.md'].replace('TOOLS', 'AGENTS'));
    expect(after['README.md']).toBe(files['README.md'].replace('TOOLS', 'AGENTS'));
    expect(fixFiles({ ...after, 'TOOLS.md': files['TOOLS.md'] }, NEWEST).after).toEqual(after);
  });

  test("a rename for one harness carries another's import along", () => {
    const files = { ...CODEX, 'agent.md': 'Never drop a table.\n', 'CLAUDE.md': '@agent.md\n' };
    expect(fixFiles(files, { harness: 'codex' }).after['CLAUDE.md']).toBe('@AGENTS.md\n');
  });
});

test('"Add @AGENTS.md" is offered in CLAUDE.md too', () => {
  const files = { ...GIT, 'CLAUDE.md': 'Tabs.\n', 'AGENTS.md': 'Test.\n' };
  const fix = offered(files, 'CLAUDE.md', 'Add @AGENTS.md');
  expect(applyFix(files, fix)['CLAUDE.md']).toBe('@AGENTS.md\n\nTabs.\n');
});

test('unsafe fixes archive the oldest entries of a memory that is cut, but never a rule', () => {
  const memory = (line) => ({
    'SOUL.md': 'Calm.',
    'MEMORY.md': `# Memory\n\n${numbered(600, line)}`,
  });
  const { after, fixed } = fixFiles(
    memory((n) => `- Visit ${n}: Sam asked about the shed roof.\n`),
  );
  expect(fixed).toEqual([
    expect.stringMatching(/^Fit .*OpenClaw would lose \d+ lines of MEMORY.md/),
  ]);
  expect(after['MEMORY.md'].length).toBeLessThan(0.85 * 20_000);
  expect(
    Object.values(after)
      .join()
      .match(/Visit \d+:/g),
  ).toHaveLength(600);

  const rules = memory((n) => `- Never open door ${n} of the shed after dark.\n`);
  expect(fixFiles(rules).after).toEqual(rules);
});
