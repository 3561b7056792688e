import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixesAt, refactoringsAt, renderPrompt, SESSION_KINDS } from '../../server/src/core';
import {
  applyFix,
  BOUNDARY,
  fixesFor,
  fixFiles,
  inspectFiles,
  pathOf,
  release,
  titled,
} from '../support/workspace.mjs';
import { markdown, SEEDED } from './workspaces.mjs';

const CONFIG = 'openclaw.json';

const sectioned = fc
  .array(fc.tuple(fc.lorem({ maxCount: 2 }), fc.lorem({ maxCount: 60 })), { maxLength: 8 })
  .map((sections) => sections.map(([title, text]) => `## ${title}\n\n${text}\n`).join('\n'));
const text = fc.oneof(markdown, sectioned);
const config = fc
  .record(
    {
      bootstrapMaxChars: fc.integer({ min: 100, max: 1500 }),
      bootstrapTotalMaxChars: fc.integer({ min: 300, max: 4000 }),
    },
    { requiredKeys: [] },
  )
  .map((defaults) => `// Mine\n${JSON.stringify({ agents: { defaults } }, null, 2)}`);
const workspace = fc.record(
  {
    'AGENTS.md': text,
    'SOUL.md': text,
    'user.md': text,
    'TOOLS.md': text,
    'MEMORY.md': text,
    [CONFIG]: config,
  },
  { requiredKeys: ['SOUL.md', CONFIG], noNullPrototype: true },
);
const userConfig = fc.record({
  harness: fc.constantFrom('openclaw@2026.7.35', 'openclaw@2026.9.6', 'wednesdayai'),
});

const linesIn = (texts) =>
  texts
    .flatMap((each) => each.split(/[\r\n]+/))
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line && line !== BOUNDARY);
const writtenIn = (files) => linesIn(Object.values({ ...files, [CONFIG]: '' }));

function expectAllWithin(lines, among) {
  const left = [...among];
  for (const line of lines) {
    expect(left).toContain(line);
    left.splice(left.indexOf(line), 1);
  }
}

test('no fix loses text, a comment or a line end, and Fit and Raise leave the file whole', () => {
  const seen = new Set();
  const property = fc.property(workspace, userConfig, fc.nat(300), (files, chosen, start) => {
    const before = inspectFiles(files, chosen);
    const fixes = [
      ...before.findings
        .filter(({ code }) => ['truncated', 'dropped', 'not-loaded'].includes(code))
        .flatMap((finding) => fixesAt(before, finding)),
      ...refactoringsAt(before, { path: pathOf('SOUL.md'), span: { start, end: start } }),
    ];
    for (const fix of fixes.filter(({ disabled }) => !disabled)) {
      const [kind] = /\w+/.exec(fix.title);
      seen.add(kind);
      const after = applyFix(files, fix);
      expectAllWithin(writtenIn(files), writtenIn(after));
      expect(after[CONFIG]).toMatch(/^\/\/ Mine\n/);
      for (const [name, old] of Object.entries(files)) {
        if (old.includes('\r\n')) expect(after[name] ?? '').not.toMatch(/(?<!\r)\n/);
      }
      if (kind !== 'Fit' && kind !== 'Raise') continue;
      const { assembly } = inspectFiles(after, chosen);
      expect(assembly.files.find(({ path }) => path === fix.findings[0].path).status).toBe('whole');
    }
  });
  fc.assert(property, SEEDED);
  expect([...seen]).toEqual(expect.arrayContaining(['Fit', 'Merge', 'Move', 'Raise', 'Rename']));
});

const SHAPES = [
  (text) => `- ${text}.\n`,
  (text, date) => `- ${date}: ${text}\n  - and its detail\n`,
  (text, date) => `## ${date}\n\n${text}.\n\n`,
  (text) => `## Topic\n\n- ${text}\n\n`,
  (text) => `${text}, which runs\non to a second line.\n\n`,
  (text) => `- 海鸥 ${text}。\n`,
];
const memory = fc.record({
  shape: fc.constantFrom(...SHAPES),
  lengths: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 120, maxLength: 200 }),
  top: fc.constantFrom('', '# Memory\n\n', '\uFEFF# Memory\n\n', 'What I know:\n\n'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  direction: fc.constantFrom(1, -1),
  limit: fc.integer({ min: 1500, max: 2000 }),
});

test('Fit to budget keeps each entry whole, and stops within one entry of 85%', () => {
  const property = fc.property(memory, ({ shape, lengths, top, lineEnd, direction, limit }) => {
    const entries = lengths.map((length, n) => {
      const date = new Date(Date.UTC(2026, 0, direction * n)).toISOString().slice(0, 10);
      return shape(`Gull no${n} ${'flew '.repeat(length)}off`, date).replaceAll('\n', lineEnd);
    });
    const files = { 'MEMORY.md': (top.replaceAll('\n', lineEnd) + entries.join('')).trimEnd() };
    const inspect = (some) => inspectFiles(some, release('2026.9.6', { bootstrapMaxChars: limit }));
    const after = applyFix(files, titled(fixesFor(inspect(files), 'truncated'), 'Fit to budget'));
    const all = Object.values(after).join('');
    expect(entries.filter((entry) => all.split(entry.trimEnd()).length !== 2)).toEqual([]);
    const { used } = inspect(after).assembly.files.find(
      ({ title }) => title === 'MEMORY.md',
    ).budget;
    expect(used).toBeLessThan(0.85 * limit);
    expect(used + Math.max(...entries.map(({ length }) => length))).toBeGreaterThan(
      0.85 * limit - 1,
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
});

test('--fix takes no line but a memory that it names, and a second run changes nothing', () => {
  let fixCount = 0;
  const property = fc.property(workspace, userConfig, (files, chosen) => {
    const { after, fixed } = fixFiles(files, chosen);
    fixCount += fixed.length;
    expectAllWithin(writtenIn(files), writtenIn(after));
    const isArchived = fixed.some((title) => /would lose \d+ lines? of MEMORY\.md/.test(title));
    const written = new Set(writtenIn(isArchived ? { ...files, 'MEMORY.md': '' } : files));
    for (const session of SESSION_KINDS) {
      const sent = (some) =>
        linesIn([renderPrompt(inspectFiles(some, { ...chosen, session }), 'whole')]);
      const kept = sent(after);
      expect(sent(files).filter((line) => written.has(line) && !kept.includes(line))).toEqual([]);
    }
    expect(fixFiles(after, chosen).fixed).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
  expect(fixCount).toBeGreaterThan(30);
});
