import { expect, test } from 'vitest';
import {
  applyFix,
  fixesFor,
  inspectFiles,
  movesOf,
  numbered,
  release,
  summarise,
  titled,
} from '../support/workspace.mjs';

const OUT = 'Move out of the prompt';
const LIMITED = release('2026.9.6', { bootstrapMaxChars: 2000 });
const TOPICS = ['Boats', 'Cranes', 'Docks', 'Engines', 'Flags', 'Gulls', 'Hulls', 'Ice'];
const SECTIONS = TOPICS.map(
  (topic) => `## ${topic}\n\n${numbered(10, (n) => `${topic} have a fact number ${n}.\n`)}`,
).join('\n');

const cure = (files, code, userConfig = LIMITED) =>
  titled(fixesFor(inspectFiles(files, userConfig), code), OUT);
const errorsIn = (files, userConfig = LIMITED) =>
  summarise(inspectFiles(files, userConfig)).filter((line) => line.endsWith('error'));

test('moves whole sections from where the file is cut, and leaves a pointer', () => {
  const files = { 'SOUL.md': SECTIONS };
  const fix = cure(files, 'truncated');
  const after = applyFix(files, fix);
  expect(fix.title).toBe(`${OUT}: 721 characters of SOUL.md to memory/gulls.md`);
  expect(after['SOUL.md']).toMatch(/\nFor more on .*, read `memory\/gulls\.md`\.\n/);
  expect(after['SOUL.md'].length).toBeLessThan(0.85 * 2000);
  expect(errorsIn(after)).toEqual([]);
});

test('takes lines from one long paragraph rather than all of it', () => {
  const files = { 'SOUL.md': numbered(120) };
  const after = applyFix(files, cure(files, 'truncated'));
  expect(after['SOUL.md'].length).toBeGreaterThan(1500);
  expect(errorsIn(after)).toEqual([]);
});

test('moves no more than it must from a file of many short sections', () => {
  const files = {
    'MEMORY.md': numbered(300, (n) => `## Notes about person ${n}\n\nLikes tea.\n\n`),
  };
  const after = applyFix(files, cure(files, 'truncated'));
  expect(after['MEMORY.md'].length).toBeGreaterThan(1500);
  expect(errorsIn(after)).toEqual([]);
});

test('cures AGENTS.md, whose cut has a digest', () => {
  const files = { 'AGENTS.md': SECTIONS, 'SOUL.md': 'Be kind.' };
  expect(errorsIn(applyFix(files, cure(files, 'truncated')))).toEqual([]);
});

test('frees room for a dropped file in the file that spent most', () => {
  const userConfig = release('2026.9.6', { bootstrapTotalMaxChars: SECTIONS.length + 30 });
  const files = { 'AGENTS.md': SECTIONS, 'SOUL.md': 'Be kind.', 'IDENTITY.md': 'Heron' };
  const after = applyFix(files, cure(files, 'dropped', userConfig));
  expect(after['AGENTS.md'].length).toBeLessThan(SECTIONS.length);
  expect(errorsIn(after, userConfig)).toEqual([]);
});

test('never writes over a file, and keeps dates and secrets out of the name', () => {
  const files = {
    'SOUL.md': 'Be kind.\n\n## Trip 2026-03-04 / ../x\n\nWe sailed.\n',
    'memory/trip.md': 'Mine.',
  };
  const after = applyFix(files, titled(movesOf(files, 'SOUL.md', 'Trip', LIMITED), OUT));
  expect(Object.keys(after)).toEqual(['SOUL.md', 'memory/trip.md', 'memory/trip-2.md']);
  expect(after['memory/trip.md']).toBe('Mine.');
});

test('says what is still cut when a selection is too small', () => {
  const files = { 'SOUL.md': SECTIONS };
  expect(titled(movesOf(files, 'SOUL.md', '## Gulls', LIMITED), OUT).title).toMatch(
    /\(\d+ characters still cut\)/,
  );
});

test('is disabled when memory is a file', () => {
  expect(cure({ 'SOUL.md': SECTIONS, memory: 'x' }, 'truncated').disabled).toBe(
    'memory is not a folder.',
  );
});

test('text that imports a file is not moved out of the prompt', () => {
  const files = { 'AGENTS.md': '# Rules\n\nSee @./style.md for more.\n', 'style.md': 'Be brief.' };
  const moves = movesOf(files, 'AGENTS.md', 'See', { harness: 'qoder' });
  expect(titled(moves, 'Move out').disabled).toContain('imports a file');
});
