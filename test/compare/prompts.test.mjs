import { describe, expect, test } from 'vitest';
import { compare, parseAgainst, summaryOf } from '../../server/src/core';
import { comparePrompts } from '../../server/src/core/features/compare/prompts';
import { BOUNDARY, inspectFiles, numbered, pathOf, release } from '../support/workspace.mjs';

const FILES = {
  'AGENTS.md': '# Rules\n\nAsk first.\n\n## Refunds\n\nNever.\n',
  'SOUL.md': 'Be kind.\nBe brief.\n',
  'IDENTITY.md': 'Heron\n',
  'MEMORY.md': '# Facts\n\nThe gate sticks.\n',
};
const NEW = release('2026.9.6');
const OLD = release('2026.7.35');

function edit(changes, userConfig = NEW, files = FILES) {
  const kept = Object.entries({ ...files, ...changes }).filter(([, text]) => text !== null);
  return comparePrompts(
    inspectFiles(files, userConfig),
    inspectFiles(Object.fromEntries(kept), userConfig),
  );
}
const against = (what, files = FILES, userConfig = NEW) =>
  compare(inspectFiles(files, userConfig), parseAgainst(what));
const brief = (changes) => changes.map(({ change, title }) => `${change} ${title}`);
const lineOn = (topic, comparison) => summaryOf(comparison).find((line) => line.topic === topic);

test.each([
  ['git:origin/main:x', { kind: 'git', ref: 'origin/main:x' }],
  ['harness:openclaw@2026.9.6', { kind: 'harness', choice: 'openclaw@2026.9.6' }],
  ['session:cron', { kind: 'session', session: 'cron' }],
  ['capture:C:\\trace.jsonl', { kind: 'capture', path: 'C:\\trace.jsonl' }],
])('%s is understood', (text, parsed) => expect(parseAgainst(text)).toEqual(parsed));

test.each([
  ['HEAD', /Expected git:REF/],
  ['git:', /Expected git:REF/],
  ['session:night', /The kinds are: main/],
  ['harness:heron', /There is no harness "heron"/],
  ['harness:openclaw@next', /not a release of OpenClaw/],
])('%s is refused', (text, message) => expect(() => against(text)).toThrow(message));

describe('files and headings', () => {
  test('come and go, losses first', () => {
    const { files } = edit({
      'AGENTS.md': '# Rules\n\nAsk first.\n\n## Quotes\n\nRound up.\n',
      'USER.md': 'Ada\n',
      'SOUL.md': null,
    });
    expect(brief(files)).toEqual(['lost SOUL.md', 'gained USER.md', 'changed AGENTS.md']);
    expect(brief(files[2].headings)).toEqual(['gained Quotes', 'lost Refunds']);
  });

  test('are cut when a file outgrows its limit, and restored when it shrinks', () => {
    const part = (title, count) => `## ${title}\n\n${numbered(count)}`;
    const short = part('First', 30) + part('Middle', 2);
    const long = short + part('Last', 30);
    const limited = release('2026.9.6', { bootstrapMaxChars: 800 });
    const change = (from, to) => edit({ 'SOUL.md': to }, limited, { ...FILES, 'SOUL.md': from });
    const [cut] = change(short, long).files;
    expect(cut).toMatchObject({ change: 'cut', after: { status: 'truncated' } });
    expect(brief(cut.headings)).toContain('cut Middle');
    const [restored] = change(long, short).files;
    expect(brief([restored, ...restored.headings])).toEqual(
      expect.arrayContaining(['restored SOUL.md', 'restored Middle']),
    );
  });

  test('move with a boundary line, which is the first change', () => {
    const { files, firstDifference } = edit({ 'MEMORY.md': `${BOUNDARY}\n${FILES['MEMORY.md']}` });
    expect(brief([...files, ...files[0].headings])).toEqual(['moved MEMORY.md', 'moved Facts']);
    expect(firstDifference).toMatchObject({ author: 'user', source: { title: 'MEMORY.md' } });
  });
});

describe('the first difference', () => {
  test.each([
    ['a changed word', { 'SOUL.md': 'Be kind.\nBe bold.\n' }, 'after SOUL.md:2:5'],
    ['an added line', { 'SOUL.md': 'Be kind.\nBe brief.\nBe calm.\n' }, 'after SOUL.md:3:1'],
    ['a removed last line', { 'SOUL.md': 'Be kind.\n' }, 'before SOUL.md:2:1'],
    ['a new file', { 'USER.md': 'Ada\n' }, 'after USER.md:1:1'],
    ['a removed last file', { 'MEMORY.md': null }, 'before MEMORY.md:1:1'],
    ['a file that leaves a marker', { 'SOUL.md': null }, 'before SOUL.md:1:1'],
  ])("is the user's for %s", (_, changes, place) => {
    const { author, side, source } = edit(changes).firstDifference;
    expect(`${author} ${side} ${source.title}:${source.line}:${source.column}`).toBe(
      `user ${place}`,
    );
  });

  test('never splits a character, and does not count a byte order mark', () => {
    const { source } = edit({ 'SOUL.md': '\uFEFFBe 🦁\r\n' }, NEW, {
      ...FILES,
      'SOUL.md': '\uFEFFBe 🦀\r\n',
    }).firstDifference;
    expect(source).toMatchObject({ path: pathOf('SOUL.md'), line: 1, column: 4 });
  });

  test("is the harness's when a cut makes it add a notice", () => {
    const { firstDifference, sections } = edit({ 'MEMORY.md': numbered(2000) });
    expect(firstDifference).toMatchObject({ author: 'harness', source: null });
    expect(brief(sections)).toEqual(['gained Bootstrap Context Notice']);
  });
});

describe('the cost', () => {
  test('is the whole block, or less the later the change comes', () => {
    const [early, late] = [edit({ 'AGENTS.md': 'Ask.\n' }), edit({ 'MEMORY.md': '# Facts\n' })];
    expect(early.cache).toMatchObject({ wholeBlock: early.tokens.stable.before, isEstimate: true });
    expect(late.cache.fromFirstChange).toBe(5);
    expect(early.cache.fromFirstChange).toBeGreaterThan(40);
    expect(early.tokens.own).toMatchObject({
      change: early.tokens.total.change,
      isEstimate: false,
    });
  });

  test('is nothing below the boundary', () => {
    const memory = (text) => ({ 'MEMORY.md': `Facts\n${BOUNDARY}\n${text}\n` });
    const difference = edit(memory('Rain'), NEW, { ...FILES, ...memory('Sun') });
    expect(difference).toMatchObject({
      firstDifference: { zone: 'volatile' },
      cache: { wholeBlock: 0, fromFirstChange: 0 },
    });
  });

  test('is not known where the split is not', () =>
    expect(edit({ 'AGENTS.md': 'Ask.\n' }, { harness: 'qoder' }).cache).toBeNull());
});

describe('an upgrade', () => {
  const upgrade = (files) => against('harness:openclaw@2026.9.6', { ...FILES, ...files }, OLD);
  const TOOLS = '# My tools\n\nThe camera is on the porch.\n';

  test('names what stops loading, and the findings that it brings', () => {
    const { before, after, files, diagnostics } = upgrade({
      'TOOLS.md': TOOLS,
      'USER.md': numbered(300),
    });
    expect([before.label, after.label]).toEqual(['OpenClaw 2026.7.35', 'OpenClaw 2026.9.6']);
    expect(brief(files)).toEqual(['lost TOOLS.md', 'cut USER.md']);
    expect(diagnostics.map(({ code }) => code)).toEqual(['truncated', 'not-loaded']);
  });

  // What `openclaw doctor --fix` 2026.9.6 left in AGENTS.md.
  const NOTES = `### Local notes (migrated from TOOLS.md)\n\n${TOOLS}`;
  test.each([
    ['# Rules\n\nAsk first.\n', `# Rules\n\nAsk first.\n\n## Tools\n\n${NOTES}`],
    [
      '# Rules\n\n## Tools\n\nOld note.\n\n## Later\n\nEnd.\n',
      `# Rules\n\n## Tools\n\nOld note.\n\n${NOTES}\n## Later\n\nEnd.\n`,
    ],
    ['', `## Tools\n\n${NOTES}`],
  ])('gives the size of %j once TOOLS.md is merged', (agents, merged) => {
    expect(upgrade({ 'AGENTS.md': agents, 'TOOLS.md': TOOLS }).migration).toMatchObject({
      title: 'AGENTS.md',
      status: 'whole',
      used: merged.trimEnd().length,
      limit: 20_000,
    });
  });

  test('says what the merge would cut', () => {
    const files = {
      'AGENTS.md': `${numbered(700)}## Refunds\n\nTen days.\n`,
      'TOOLS.md': numbered(400),
    };
    expect(lineOn('Upgrade', upgrade(files))).toMatchObject({
      tone: 'loss',
      text: expect.stringMatching(/^AGENTS\.md loses [\d,]+ characters .* has 2\d,\d+ of 20,000/),
      details: [expect.stringContaining('"Refunds"')],
    });
  });

  test('has nothing to merge without TOOLS.md', () => expect(upgrade({}).migration).toBeNull());
});

test('another kind of session is the later side, and says why it loses a file', () => {
  const comparison = against('session:group');
  expect(comparison.after.session).toBe('group');
  expect(lineOn('Lost', comparison).text).toMatch(/^MEMORY\.md \(-\d+ tokens\): it is private/);
  expect(against('session:main').isSame).toBe(true);
});

test.each(['wednesdayai', 'llxprt', 'openhands', 'qoder'])(
  '%s is compared on this folder',
  (id) => {
    const files = { ...FILES, '../LLXPRT.md': 'Elsewhere.\n' };
    const { after, isSame, diagnostics } = against(`harness:${id}`, files, {
      harness: 'openclaw',
      agent: 'main',
      session: 'heartbeat',
      options: { version: '2026.9.6', bootstrapMaxChars: 5000 },
    });
    expect([after.harness.id, isSame]).toEqual([id, false]);
    expect(diagnostics.map(({ code }) => code)).not.toContain('invalid-config');
  },
);
