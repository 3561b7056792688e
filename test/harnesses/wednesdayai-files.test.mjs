import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { detailsAt, hoverAt, renderPrompt, SESSION_KINDS } from '../../server/src/core';
import { files as anyFiles, SEEDED } from '../properties/workspaces.mjs';
import {
  applyFix,
  fixesFor,
  numbered,
  ROOT,
  summarise,
  titled,
  treeFor,
} from '../support/workspace.mjs';
import {
  configWith,
  inspectWith,
  rowOf,
  sectionOf,
  sentTitles,
  withFiles,
} from './wednesdayai-support.mjs';

const MIB = 1024 * 1024;
const ALL = Object.fromEntries(
  ['AGENTS', 'SOUL', 'TOOLS', 'IDENTITY', 'USER', 'HEARTBEAT'].map((name) => [
    `${name}.md`,
    `Text of ${name}.\n`,
  ]),
);
const USUAL = ['AGENTS.md', 'SOUL.md', 'IDENTITY.md'];

const marker = (name, kept, total) =>
  `\n\n[...truncated, read ${name} for full content...]\n…(truncated ${name}: kept ${kept} chars of ${total})…\n\n`;

describe('modes', () => {
  test('a default set-up is quiet, and sends three files', () => {
    const inspection = inspectWith(ALL);
    expect(inspection.findings).toEqual([]);
    expect(
      renderPrompt(inspection, 'whole').replace(
        /WednesdayAI built-in, not shown: |, (about|size).*(?=\])/g,
        '',
      ),
    ).toBe(
      [
        '[identity … reasoningFormat]',
        '# Project Context',
        '[projectContext]',
        `## ${ROOT}/AGENTS.md\nText of AGENTS.`,
        `## ${ROOT}/SOUL.md\nText of SOUL.`,
        '[TOOLS.md (listed only)]',
        `## ${ROOT}/IDENTITY.md\nText of IDENTITY.`,
        '[USER.md (listed only) … runtime]',
      ].join('\n'),
    );
  });

  test.each(['USER.md', 'TOOLS.md'])(
    'the tree and the hover say that %s is only listed',
    (name) => {
      const inspection = inspectWith(ALL);
      const file = inspection.assembly.files.find(({ title }) => title === name);
      expect(hoverAt(inspection, file, 0).markdown).toMatch(/Not sent.*only listed/);
      const details = detailsAt(inspection, file, 0).replaceAll('\\', '');
      for (const text of [rowOf(inspection, name).tooltip, details]) {
        expect(text).toMatch(/only listed.*does not reach the model.*by default/);
        expect(text).toContain(
          `agents.defaults.systemPrompt.sections.projectContext.files["${name}"].mode`,
        );
      }
    },
  );

  test('each can be set for any file', () => {
    const config = configWith(
      withFiles({
        'AGENTS.md': { mode: 'manifest' },
        'SOUL.md': { mode: 'off' },
        'IDENTITY.md': { mode: 'runKind' },
        'USER.md': { mode: 'inline' },
        'HEARTBEAT.md': { mode: 'inline' },
      }),
    );
    expect(sentTitles(inspectWith(ALL, config))).toEqual(['USER.md', 'HEARTBEAT.md']);
    expect(sentTitles(inspectWith(ALL, config, { session: 'heartbeat' }))).toEqual([
      'IDENTITY.md',
      'USER.md',
      'HEARTBEAT.md',
    ]);
    expect(inspectWith(ALL, config).findings).toEqual([]);
  });

  test('no preset changes one, and projectContext can be off', () => {
    expect(sentTitles(inspectWith(ALL, configWith({ preset: 'minimal' })))).toEqual(USUAL);
    const off = inspectWith(ALL, configWith({ sections: { projectContext: 'off' } }));
    expect(renderPrompt(off, 'whole')).not.toMatch(/Project Context|\.md/);
  });
});

describe('which files', () => {
  test('missing and empty ones leave nothing', () => {
    expect(renderPrompt(inspectWith({ 'AGENTS.md': ' \n' }), 'files')).toBe(
      `## ${ROOT}/SOUL.md\nBe kind.`,
    );
  });

  test('those that only the fork base reads are marked as unknown', () => {
    const inspection = inspectWith({ 'memory.md': 'c', 'MEMORY.md': 'b', 'BOOTSTRAP.md': 'a' });
    expect(sentTitles(inspection)).toEqual(['SOUL.md', 'BOOTSTRAP.md', 'MEMORY.md', 'memory.md']);
    expect(rowOf(inspection, 'MEMORY.md').tooltip).toMatch(/undocumented/i);
    expect(inspection.findings).toEqual([]);
  });

  test('memory under both names is sent once', () => {
    const files = { 'MEMORY.md': 'b', 'memory.md': { symlink: 'MEMORY.md' } };
    expect(sentTitles(inspectWith(files))).toEqual(['SOUL.md', 'MEMORY.md']);
  });

  test('the extra-files hook adds more, in the mode of their name', () => {
    const hook = { enabled: true, paths: ['pkg/*/*.md'] };
    const config = {
      hooks: { internal: { enabled: true, entries: { 'bootstrap-extra-files': hook } } },
    };
    const inspection = inspectWith({ 'pkg/a/AGENTS.md': 'a', 'pkg/a/TOOLS.md': 'b' }, config);
    expect(sentTitles(inspection)).toEqual(['SOUL.md', 'pkg/a/AGENTS.md']);
    expect(sectionOf(inspection, 'pkg/a/TOOLS.md').reason).toContain('only listed');
  });

  test('a misspelt one is a warning', () => {
    expect(inspectWith({ 'agents.md': 'Hi' }).findings[0].message).toContain(
      'WednesdayAI reads only AGENTS.md',
    );
  });

  test('a link out of the workspace is not read', () => {
    const files = { 'AGENTS.md': { symlink: '../notes.md' }, '../notes.md': 'Private' };
    const inspection = inspectWith(files, {}, {}, { untrustedRoot: ROOT });
    expect(summarise(inspection)).toEqual(['AGENTS.md not-loaded warning']);
    expect(sectionOf(inspection, 'AGENTS.md').text).toBe(
      `[MISSING] Expected at: ${ROOT}/AGENTS.md`,
    );
  });
});

describe('kinds of session', () => {
  test.each([
    ['main', [...USUAL, 'MEMORY.md']],
    ['group', [...USUAL, 'MEMORY.md']],
    ['subagent', USUAL],
    ['cron', USUAL],
    ['heartbeat', [...USUAL, 'HEARTBEAT.md', 'MEMORY.md']],
  ])('%s', (session, titles) => {
    expect(sentTitles(inspectWith({ ...ALL, 'MEMORY.md': 'm' }, {}, { session }))).toEqual(titles);
  });

  test('lightContext affects heartbeats alone', () => {
    const config = configWith({}, { heartbeat: { lightContext: true } });
    expect(sentTitles(inspectWith(ALL, config, { session: 'heartbeat' }))).toEqual([
      'HEARTBEAT.md',
    ]);
    expect(sentTitles(inspectWith(ALL, config))).toEqual(USUAL);
  });

  test.each([
    ['\uFEFF# Tasks\r\n\r\n## Daily\r\n', {}, true],
    ['# Tasks\n', { wakeGate: { command: 'check' } }, false],
    ['# Tasks\n- Water the plants\n', {}, false],
  ])('HEARTBEAT.md of %j with %j skips the call: %s', (text, heartbeat, isSkipped) => {
    const { assembly } = inspectWith({ 'HEARTBEAT.md': text }, configWith({}, { heartbeat }), {
      session: 'heartbeat',
    });
    expect(assembly.caveats.join().includes('skips its model call')).toBe(isSkipped);
  });
});

describe('limits', () => {
  test('a file at its limit is whole, however it ends', () => {
    expect(
      sectionOf(inspectWith({ 'AGENTS.md': `${'a'.repeat(20_000)}\n\n` }), 'AGENTS.md').status,
    ).toBe('whole');
  });

  test.each([
    ['AGENTS.md', 14_000, 2001, 4000],
    ['IDENTITY.md', 2800, 401, 800],
  ])('%s, one over, keeps 70%% and 20%%', (name, head, lost, tail) => {
    const [first, last] = ['h'.repeat(head), 't'.repeat(tail)];
    const inspection = inspectWith({ [name]: first + 'm'.repeat(lost) + last });
    expect(sectionOf(inspection, name)).toMatchObject({
      text: first + marker(name, `${head}+${tail}`, head + lost + tail) + last,
      lost: [{ start: head, end: head + lost }],
    });
    expect(summarise(inspection)).toEqual([`${name} truncated error`]);
  });

  test('a trial beats maxChars, which beats bootstrapMaxChars', () => {
    const limits = (bootstrapMaxChars, options) => {
      const config = configWith(withFiles({ 'SOUL.md': { maxChars: 700 } }), { bootstrapMaxChars });
      return USUAL.map(
        (name) => sectionOf(inspectWith(ALL, config, { options }), name).budget.limit,
      );
    };
    expect(limits(500)).toEqual([500, 700, 500]);
    expect(limits(30_000)).toEqual([30_000, 700, 4000]);
    expect(limits(500, { bootstrapMaxChars: 9000 })).toEqual([9000, 9000, 9000]);
  });

  test('150,000 in total are spent in order, and a listed file spends none', () => {
    const files = {
      ...ALL,
      'AGENTS.md': 'a'.repeat(149_800),
      'SOUL.md': 's'.repeat(1000),
      'TOOLS.md': 't'.repeat(999),
    };
    const inspection = inspectWith(
      files,
      configWith(withFiles({ 'AGENTS.md': { maxChars: 200_000 } })),
    );
    const cut = 's'.repeat(140) + marker('SOUL.md', '140+40', 1000);
    expect(sectionOf(inspection, 'SOUL.md').text).toBe(`${cut.slice(0, 199)}…`);
    expect(summarise(inspection)).toEqual(['SOUL.md truncated error', 'IDENTITY.md dropped error']);
  });

  test.each([
    [164, 'whole'],
    [163, 'dropped'],
  ])(
    'with a total of %i, the file after 100 characters is %s',
    (bootstrapTotalMaxChars, status) => {
      const inspection = inspectWith(
        { 'AGENTS.md': 'a'.repeat(100) },
        configWith({}, { bootstrapTotalMaxChars }),
      );
      expect(sectionOf(inspection, 'SOUL.md').status).toBe(status);
    },
  );

  test('the file that crosses 8 MiB is reported, and nothing is cut for it', () => {
    const padded = 'Hi'.padEnd(2 * MIB);
    const four = Object.fromEntries([...USUAL, 'BOOTSTRAP.md'].map((name) => [name, padded]));
    expect(summarise(inspectWith({ ...four, 'USER.md': 'Listed' }))).toEqual([
      'BOOTSTRAP.md near-limit information',
    ]);
    const over = inspectWith({ ...four, 'MEMORY.md': 'm' });
    expect(summarise(over)).toEqual(['MEMORY.md over-budget warning']);
    expect(over.findings[0].message).toMatch(/8 MiB.*not documented/);
    expect(sectionOf(over, 'MEMORY.md').text).toBe('m');
  });

  test('a file over 2 MiB is not read', () => {
    const inspection = inspectWith({ 'AGENTS.md': 'a'.repeat(2 * MIB + 1) });
    expect(summarise(inspection)).toEqual(['AGENTS.md not-loaded warning']);
    expect(sectionOf(inspection, 'AGENTS.md').status).toBe('missing');
  });

  test('moving text out of the prompt cures a cut', () => {
    const files = {
      'IDENTITY.md': numbered(90, (n) => `## Part ${n}\n\n${'word '.repeat(8)}\n\n`),
    };
    const fix = titled(fixesFor(inspectWith(files), 'truncated'), 'Move out of the prompt');
    expect(sectionOf(inspectWith(applyFix(files, fix)), 'IDENTITY.md').status).toBe('whole');
  });
});

test('each character is sent as written or omitted for one reason, within the total', () => {
  const entry = fc.record({
    mode: fc.constantFrom('inline', 'inline', 'manifest', 'runKind', 'off'),
    maxChars: fc.integer({ min: 1, max: 1200 }),
  });
  const entries = fc.dictionary(fc.constantFrom(...Object.keys(ALL)), entry);
  const total = fc.integer({ min: 1, max: 3000 });
  const property = fc.property(
    anyFiles,
    entries,
    total,
    fc.constantFrom(...SESSION_KINDS),
    (texts, files, bootstrapTotalMaxChars, session) => {
      const inspection = inspectWith(
        texts,
        configWith(withFiles(files), { bootstrapTotalMaxChars }),
        { session },
      );
      const { sections, files: inputs } = inspection.assembly;
      expect(inputs.map(({ title }) => title).sort()).toEqual(Object.keys(texts).sort());
      const sent = sections.flatMap(({ body = [] }) => body.map(({ text }) => text)).join('');
      expect(sent.length).toBeLessThanOrEqual(bootstrapTotalMaxChars);
      for (const { path, source, omissions } of inputs) {
        const pieces = sections.find((section) => section.path === path)?.body ?? [];
        const parts = [
          ...pieces.filter(({ kind }) => kind === 'source'),
          ...omissions.map(({ span }) => ({
            ...span,
            text: source.text.slice(span.start, span.end),
          })),
        ].sort((a, b) => a.start - b.start);
        expect(parts.map(({ text }) => text).join('')).toBe(source.text);
      }
      expect(JSON.stringify(treeFor(inspection))).not.toMatch(/NaN|undefined|Infinity/);
    },
  );
  fc.assert(property, SEEDED);
});
