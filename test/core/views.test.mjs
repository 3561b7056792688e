import { createHash } from 'node:crypto';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import {
  fileSummary,
  hoverAt,
  renderPrompt,
  reportOf,
  totalsOf,
  treeOf,
} from '../../server/src/core';
import { BOUNDARY, inspectFiles, numbered, pathOf, release, ROOT } from '../support/workspace.mjs';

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
      indent + label,
      ...(['builtin', 'set-up'].includes(kind) ? [] : outline(children, `${indent}  `)),
    ]);
  expect(outline(treeOf(inspection))).toEqual([
    'OpenClaw 2026.9.6',
    'Tool schemas',
    'Stable',
    '  Tooling … Project Context',
    '  AGENTS.md',
    '    Rules',
    '      Money',
    '  SOUL.md',
    '  IDENTITY.md',
    '  MEMORY.md',
    'Volatile',
    '  MEMORY.md',
    '    Now',
    '      Raining.',
    '  Temporal Context … Runtime',
    'Not loaded',
    '  TOOLS.md',
  ]);
});

test.each([
  [20, ['- Raining.']],
  [21, []],
])('volatile text with %i headings has these lines under each: %j', (count, lines) => {
  const days = Array.from({ length: count }, (_, day) => `## Day ${day}\n- Raining.\n`);
  const tree = treeOf(inspectFiles({ 'MEMORY.md': `${BOUNDARY}\n${days.join('')}` }, NEW));
  const [memory] = tree.find(({ kind }) => kind === 'volatile').children;
  const underEach = memory.children.map(({ children }) => children.map(({ label }) => label));
  expect(underEach).toEqual(days.map(() => lines));
});

describe('the hover', () => {
  test('sizes the block, its section and the file', () => {
    const hover = hoverOver(FILES, 'AGENTS.md', 'Ask');
    expect(hover).toContain(
      `This list item:** ${countTokens('- Ask first.')} tokens · 12 characters`,
    );
    expect(hover).toContain(
      `Section “Money”:** ${countTokens('## Money\n\n- Ask first.')} tokens · 22 characters`,
    );
    expect(hover).toContain('42 of 20,000 characters · <1% of the prompt');
    expect(hover).toContain(
      `costs about **${reportOf(inspection).totals.stableTokens.toLocaleString('en')}** cached tokens`,
    );
  });

  test.each([
    [
      'MEMORY.md',
      'Raining',
      /\*\*Volatile\*\* · reaches the model.*costs no cached tokens.*does not document/s,
    ],
    ['MEMORY.md', BOUNDARY, /Cache boundary.*seen to work in 2026\.5\.28/s],
    ['TOOLS.md', 'printer', /Not sent to the model:\*\* OpenClaw retired it/],
  ])('says what becomes of %s at %j', (name, text, expected) => {
    expect(hoverOver(FILES, name, text)).toMatch(expected);
  });

  test('says that cut text does not reach the model', () => {
    const files = { 'SOUL.md': numbered(100, (n) => `Paragraph ${n}.\n\n`) };
    const userConfig = release('2026.9.6', { bootstrapMaxChars: 500 });
    expect(hoverOver(files, 'SOUL.md', 'Paragraph 50', userConfig)).toContain(
      'does not reach the model',
    );
  });

  test('promises nothing under a boundary line that is below the cut', () => {
    const files = { 'MEMORY.md': `${numbered(1200)}${BOUNDARY}\nRaining.` };
    expect(hoverOver(files, 'MEMORY.md', 'Raining')).toMatch(/protects nothing.*costs about/);
  });

  test("keeps a user's heading as text", () => {
    const title = '[a](b:c) ![](d) <i> | $(zap) www.e.org';
    const html = new MarkdownIt({ html: true }).render(
      hoverOver({ 'SOUL.md': `# ${title}\nBody` }, 'SOUL.md', 'Body'),
    );
    expect(html).toContain('Section “[a](b:c) ![](d) &lt;i&gt; | $(zap) www.e.org”');
  });
});

test('the lens and the status give the totals, and a selection its count', () => {
  const file = fileOf(inspection, 'SOUL.md');
  expect(fileSummary(inspection, file)).toMatch(
    /^3 tokens · <1% of a prompt of about [\d,]+ · 8 of 20,000 characters \(<1%\) · stable$/,
  );
  expect(totalsOf(inspection, file, [{ start: 0, end: 7 }]).text).toMatch(
    /^2 selected · 3 \/ ~[\d,]+ tokens$/,
  );
});

test('findings need no tokenizer unless a budget is in tokens', () => {
  const tokenizer = () => expect.unreachable('The tokenizer was loaded.');
  const budgets = { perFile: { characters: 10 } };
  expect(inspectFiles(FILES, { budgets }, { tokenizer }).findings).not.toEqual([]);
});
