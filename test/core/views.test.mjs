import { createHash } from 'node:crypto';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import {
  detailsAt,
  fileSummary,
  hoverAt,
  pictureOf,
  renderPrompt,
  reportOf,
  totalsOf,
  tracedPromptOf,
} from '../../server/src/core';
import {
  BOUNDARY,
  inspectFiles,
  numbered,
  pathOf,
  release,
  ROOT,
  treeFor,
} from '../support/workspace.mjs';

const FILES = {
  'AGENTS.md': '# Rules\n\nBe brief.\n\n## Money\n\n- Ask first.\n',
  'SOUL.md': 'Be kind.\n',
  'IDENTITY.md': 'Heron\n',
  'TOOLS.md': 'A printer.\n',
  'MEMORY.md': `The gate sticks.\n${BOUNDARY}\n## Now\nRaining.\n`,
};
const NEW = release('2026.9.6');
const inspection = inspectFiles(FILES, NEW);
const fileOf = ({ assembly }, name) => assembly.files.find(({ path }) => path === pathOf(name));

function hoverOver(files, name, text, userConfig = NEW) {
  const prompt = inspectFiles(files, userConfig);
  return hoverAt(prompt, fileOf(prompt, name), files[name].indexOf(text)).markdown;
}

describe('the final prompt', () => {
  test('has one placeholder for each run of built-in text', () => {
    const files = {
      'AGENTS.md': 'Be brief.',
      'SOUL.md': '',
      'IDENTITY.md': '',
      'MEMORY.md': 'The gate sticks.',
    };
    expect(renderPrompt(inspectFiles(files), 'whole').split('\n')).toEqual([
      '[OpenClaw built-in, not shown: Tooling … Project Context, about 5,500 tokens]',
      `## ${ROOT}/AGENTS.md`,
      'Be brief.',
      `## ${ROOT}/MEMORY.md`,
      'The gate sticks.',
      BOUNDARY,
      '[OpenClaw built-in, not shown: Temporal Context … Runtime, about 1,100 tokens]',
    ]);
  });

  test('is its two zones around the boundary line', () => {
    const part = (name) => renderPrompt(inspection, name);
    expect(part('whole')).toBe(`${part('stable')}\n${BOUNDARY}\n${part('volatile')}`);
    expect(part('files')).not.toContain('built-in');
  });
});

test('the report has a split file twice, unsent files last, and the hash of the stable text', () => {
  const { sections, totals } = reportOf(inspection);
  expect(
    sections
      .filter(({ path }) => path)
      .map(({ title, zone, status }) => `${title} ${zone} ${status}`),
  ).toEqual([
    'AGENTS.md stable whole',
    'SOUL.md stable whole',
    'IDENTITY.md stable whole',
    'MEMORY.md stable whole',
    'MEMORY.md volatile whole',
    'TOOLS.md null not-loaded',
  ]);
  expect(sections.find(({ title }) => title === 'AGENTS.md').tokens).toBe(
    countTokens(FILES['AGENTS.md'].trimEnd()),
  );
  const hash = createHash('sha256').update(renderPrompt(inspection, 'stable')).digest('hex');
  expect(totals.fingerprint).toBe(hash.slice(0, 12));
});

test('the tree follows the prompt, and files open into their headings', () => {
  const outline = (rows, indent = '') =>
    rows.flatMap(({ kind, label, children = [] }) => [
      ...(label ? [indent + label] : []),
      ...(['builtin', 'set-up', 'verdict'].includes(kind) ? [] : outline(children, `${indent}  `)),
    ]);
  expect(outline(treeFor(inspection))).toEqual([
    '1 file is not loaded',
    'OpenClaw',
    'Stable',
    '  AGENTS.md',
    '    Rules',
    '      Money',
    '  SOUL.md',
    '  IDENTITY.md',
    '  MEMORY.md',
    '  Built-in text',
    'Volatile',
    '  MEMORY.md',
    '    Now',
    '      Raining.',
    '  Built-in text',
    'Not loaded',
    '  TOOLS.md',
  ]);
});

test.each([
  [20, ['- Raining.']],
  [21, []],
])('volatile text with %i headings has these lines under each: %j', (count, lines) => {
  const days = Array.from({ length: count }, (_, day) => `## Day ${day}\n- Raining.\n`);
  const tree = treeFor(inspectFiles({ 'MEMORY.md': `${BOUNDARY}\n${days.join('')}` }, NEW));
  const [memory] = tree.find(({ kind }) => kind === 'volatile').children;
  const underEach = memory.children.map(({ children }) => children.map(({ label }) => label));
  expect(underEach).toEqual(days.map(() => lines));
});

const numberIn = (text) => Number(/[\d,]+(?= tokens?)/.exec(text)[0].replaceAll(',', ''));

describe('the verdict', () => {
  const verdictOn = (files, userConfig = NEW) => treeFor(inspectFiles(files, userConfig))[0];

  test.each([
    [{ 'SOUL.md': 'Be kind.' }, 'Everything is sent'],
    [{ 'SOUL.md': numbered(2000) }, '1 file is cut'],
    [{ 'SOUL.md': numbered(2000), 'AGENTS.md': numbered(2000) }, '2 files are cut'],
    [{ 'SOUL.md': numbered(2000), 'TOOLS.md': 'A printer.' }, '2 files lose text'],
  ])('of case %# is "$1"', (files, text) => expect(verdictOn(files).label).toBe(text));

  test('still tells of a cut that is ignored, and leads to it', () => {
    const { label, place } = verdictOn(
      { 'SOUL.md': numbered(2000) },
      { ...NEW, ignore: [{ code: 'truncated' }] },
    );
    expect([label, place.span.start > 0]).toEqual(['1 file is cut', true]);
  });
});

test("a zone's rows add up to it, and the two shares to 100%", () => {
  const zones = treeFor(inspection).filter(({ kind }) => kind === 'stable' || kind === 'volatile');
  for (const { description, children } of zones) {
    expect(children.reduce((sum, row) => sum + numberIn(row.description), 0)).toBe(
      numberIn(description),
    );
  }
  expect(
    zones.reduce((sum, { description }) => sum + Number(/(\d+)%/.exec(description)[1]), 0),
  ).toBe(100);
});

test('a cut file has one count in every view', () => {
  const prompt = inspectFiles({ 'AGENTS.md': numbered(2000) }, NEW);
  const file = fileOf(prompt, 'AGENTS.md');
  const isIt = ({ label, title }) => (label ?? title) === 'AGENTS.md';
  const counts = [
    numberIn(
      treeFor(prompt)
        .find(({ kind }) => kind === 'stable')
        .children.find(isIt).description,
    ),
    numberIn(hoverAt(prompt, file, 0).markdown.split('\n')[1]),
    numberIn(fileSummary(prompt, file)),
    numberIn(tracedPromptOf(prompt).sections.find(isIt).size),
    pictureOf(prompt, (place) => place).bar.zones[0].slices.find(isIt).tokens,
  ];
  expect(new Set(counts)).toEqual(new Set([reportOf(prompt).sections.find(isIt).tokens]));
});

test("the prompt's share of a context window that is given", () => {
  const row = treeFor(inspectFiles(FILES, { ...NEW, contextWindow: 8000 })).find(
    ({ kind }) => kind === 'window',
  );
  expect(row).toMatchObject({
    description: expect.stringMatching(/^1\d\d% of 8,000$/),
    loss: 'some',
  });
});

test('a cut says why a small excess loses much', () => {
  const [{ message }] = inspectFiles(
    { 'AGENTS.md': 'Plain words here.\n'.repeat(1120) },
    NEW,
  ).findings;
  expect(message).toMatch(
    /never reach the model.* Shorten it by 159 characters.* keeps only its start and its end, here \d\d% of the limit/,
  );
});

describe('the hover', () => {
  test('gives the block, the file against its limit, and whether it is sent', () => {
    expect(hoverOver(FILES, 'AGENTS.md', 'Ask').replaceAll('\\', '').split('  \n')).toEqual([
      `**This list item:** ${countTokens('- Ask first.')} tokens`,
      `**AGENTS.md:** ${countTokens(FILES['AGENTS.md'].trimEnd())} tokens · <1% of 20,000 characters`,
      '**Sent by OpenClaw.**',
    ]);
  });

  test('has at most three lines and six numbers, anywhere', () => {
    const files = {
      ...FILES,
      'SOUL.md': `Last updated: 2026-03-04\n\n${numbered(60, (n) => `## Part ${n}\n\nText.\n\n`)}`,
    };
    const prompt = inspectFiles(files, release('2026.9.6', { bootstrapMaxChars: 500 }));
    for (const file of prompt.assembly.files.filter(
      ({ source, status }) => source && status !== 'not-loaded',
    )) {
      for (let offset = 0; offset < file.source.text.length; offset += 7) {
        const { markdown } = hoverAt(prompt, file, offset);
        expect(markdown.split('\n').length).toBeLessThanOrEqual(3);
        expect(markdown.match(/\d[\d,]*/g).length).toBeLessThanOrEqual(6);
      }
    }
  });

  test.each([
    ['MEMORY.md', 'Raining', /Sent by OpenClaw.*Edits here keep the cache/],
    ['MEMORY.md', BOUNDARY, /Cache boundary/],
    ['TOOLS.md', 'printer', /Not sent:\*\* OpenClaw retired it/],
  ])('says what becomes of %s at %j', (name, text, expected) => {
    expect(hoverOver(FILES, name, text)).toMatch(expected);
  });

  test('gives the cost of an edit on a time stamp', () => {
    expect(hoverOver({ 'SOUL.md': 'Last updated: 2026-03-04' }, 'SOUL.md', 'Last')).toMatch(
      /Each edit costs/,
    );
  });

  test('says that cut text is not sent', () => {
    const files = { 'SOUL.md': numbered(100, (n) => `Paragraph ${n}.\n\n`) };
    const userConfig = release('2026.9.6', { bootstrapMaxChars: 500 });
    expect(hoverOver(files, 'SOUL.md', 'Paragraph 50', userConfig)).toContain(
      "**Not sent.** OpenClaw's limit cuts it.",
    );
  });

  test('promises nothing under a boundary line that is below the cut', () => {
    const files = { 'MEMORY.md': `${numbered(1200)}${BOUNDARY}\nRaining.` };
    expect(hoverOver(files, 'MEMORY.md', 'Raining')).toMatch(/As the file is cut, an edit costs/);
  });

  test("has the section and the cost behind its link, with a user's heading as text", () => {
    const text = '# [a](b:c) ![](d) <i> | $(zap) www.e.org\nBody';
    const prompt = inspectFiles({ 'SOUL.md': text }, NEW);
    const html = new MarkdownIt({ html: true }).render(
      detailsAt(prompt, fileOf(prompt, 'SOUL.md'), text.indexOf('Body')),
    );
    expect(html).toContain('Section “[a](b:c) ![](d) &lt;i&gt; | $(zap) www.e.org”');
    expect(html).toContain(
      `costs about ${reportOf(prompt).totals.stableTokens.toLocaleString('en')} cached tokens`,
    );
  });
});

test('the lens and the status give the totals, and a selection its count', () => {
  const file = fileOf(inspection, 'SOUL.md');
  expect(fileSummary(inspection, file)).toBe('3 tokens sent by OpenClaw · <1% of the limit');
  expect(totalsOf(inspection, file, [{ start: 0, end: 7 }]).text).toMatch(
    /^2 selected · 3 \/ ~[\d,]+ tokens$/,
  );
});

test('findings need no tokenizer unless a budget is in tokens', () => {
  const tokenizer = () => expect.unreachable('The tokenizer was loaded.');
  const budgets = { perFile: { characters: 10 } };
  expect(inspectFiles(FILES, { budgets }, { tokenizer }).findings).not.toEqual([]);
});
