import { expect, test } from 'vitest';
import { renderPrompt, promptRangesAt, sourceAt, tracedPromptOf } from '../../server/src/core';
import {
  BOUNDARY,
  inspectFiles,
  nameOf,
  numbered,
  pathOf,
  release,
} from '../support/workspace.mjs';

const FILES = {
  'AGENTS.md': `- You must ask.\n${numbered(80)}`,
  'SOUL.md': '\uFEFFBe kind.\r\nBe brief.\r\n',
  'TOOLS.md': 'A printer.',
  'MEMORY.md': `Old.\n${BOUNDARY}\nNew.\n`,
};
const inspection = inspectFiles(FILES, release('2026.9.6', { bootstrapMaxChars: 1000 }));
const prompt = renderPrompt(inspection, 'whole');

function sighted(name, text) {
  const file = inspection.assembly.files.find(({ path }) => path === pathOf(name));
  const { spans, absence } = promptRangesAt(inspection, file, FILES[name].indexOf(text));
  return { texts: spans.map(({ start, end }) => prompt.slice(start, end).trim()), absence };
}

test('the traced prompt is the final prompt, with each section and the boundary', () => {
  const { text, sections, boundary } = tracedPromptOf(inspection);
  expect(text).toBe(prompt);
  expect(text.split('\n')[boundary.start.line]).toBe(BOUNDARY);
  expect(
    sections.filter(({ isOwn }) => isOwn).map(({ title, zone }) => `${title} ${zone}`),
  ).toEqual([
    'AGENTS.md stable',
    'SOUL.md stable',
    'IDENTITY.md stable',
    'MEMORY.md stable',
    'MEMORY.md volatile',
  ]);
});

test.each([
  ['brief', 'SOUL.md', 'brief'],
  ['/SOUL.md', 'SOUL.md', '\uFEFFBe kind'],
  [BOUNDARY, 'MEMORY.md', BOUNDARY],
  ['New.', 'MEMORY.md', 'New.'],
])('%j leads to %s', (text, name, found) => {
  const { path, span } = sourceAt(inspection, prompt.indexOf(text));
  expect([nameOf(path), span.start]).toEqual([name, FILES[name].indexOf(found)]);
});

test("a cut's marker leads to the lost text, and built-in text or a missing file to nothing", () => {
  const { span } = sourceAt(inspection, prompt.indexOf('[...truncated'));
  expect(span.start).toBe(inspection.findings.find(({ code }) => code === 'truncated').span.start);
  expect(sourceAt(inspection, prompt.indexOf('built-in'))).toBeUndefined();
  expect(sourceAt(inspection, prompt.indexOf('[MISSING]'))).toBeUndefined();
});

test('a line is found as often as it is sent, or its absence is explained', () => {
  expect(sighted('AGENTS.md', 'must').texts).toEqual(['- You must ask.', '- You must ask.']);
  expect(sighted('SOUL.md', 'kind').texts).toEqual(['Be kind.']);
  expect(sighted('AGENTS.md', 'Line 50')).toEqual({
    texts: [''],
    absence: expect.stringContaining('cut'),
  });
  expect(sighted('TOOLS.md', 'printer')).toEqual({
    texts: [],
    absence: expect.stringContaining('retired'),
  });
});
