import { expect, test } from 'vitest';
import { HARNESSES, pictureOf } from '../../server/src/core';
import { BOUNDARY, inspectFiles, nameOf, numbered, release } from '../support/workspace.mjs';

/** Each place becomes its file's name, its offset and its text. */
const picture = (files, userConfig = release('2026.9.6')) =>
  pictureOf(inspectFiles(files, userConfig), ({ path, span }) => ({
    name: nameOf(path),
    start: span.start,
    text: files[nameOf(path)]?.slice(span.start, span.end),
  }));
const named = (marks, name) => marks.find(({ label }) => label === name);
const kinds = ({ parts }) => parts.map(({ kind }) => kind);
const slicesOf = ({ bar }) => bar.zones.flatMap(({ slices }) => slices);

test('the bar tells exact text of yours from estimated built-in text', () => {
  const { bar } = picture({ 'SOUL.md': 'Be kind.', 'MEMORY.md': `Old.\n${BOUNDARY}\nNew.` });
  const [stable, volatile] = bar.zones;
  expect(named(stable.slices, 'SOUL.md')).toMatchObject({ isOwn: true, certainty: 'exact' });
  expect(stable.slices[0]).toMatchObject({
    isOwn: false,
    certainty: 'estimate',
    figure: expect.stringMatching(/^~/),
    place: undefined,
  });
  expect(bar.boundary.place.text).toContain(BOUNDARY);
  expect(named(volatile.slices, 'MEMORY.md').place.start).toBeGreaterThan(BOUNDARY.length);
});

test('text of unknown size has no figure, and makes the total a lower bound', () => {
  const drawn = picture({ 'AGENTS.md': 'Be brief.' }, { harness: 'qoder' });
  expect(slicesOf(drawn).find(({ certainty }) => certainty === 'unknown').figure).toBe('?');
  expect(drawn.headlines[0].figure).toMatch(/^≥/);
  expect(drawn.bar.boundary).toBeUndefined();
});

test('a cut file has a head, a lost middle and a tail, of the sizes that the harness states', () => {
  const files = { 'SOUL.md': numbered(100) };
  const userConfig = release('2026.9.6', { bootstrapMaxChars: 600 });
  const gauge = named(picture(files, userConfig).files.items, 'SOUL.md');
  const { body } = inspectFiles(files, userConfig).assembly.sections.find(({ path }) =>
    path?.endsWith('SOUL.md'),
  );
  const stated = /kept (\d+)\+(\d+) chars of (\d+)/.exec(body.map(({ text }) => text).join(''));
  const [head, tail, whole] = stated.slice(1).map(Number);
  expect(gauge).toMatchObject({ state: 'cut', used: whole, scale: whole, limit: { value: 600 } });
  expect(gauge.parts.map(({ kind, size }) => [kind, size])).toEqual([
    ['head', head],
    ['lost', whole - head - tail],
    ['tail', tail],
  ]);
});

test('a line that the digest rescues is an island in the lost middle', () => {
  const files = { 'AGENTS.md': `${numbered(50)}\nNever pay.\n\n${numbered(50)}` };
  const [gauge] = picture(files, release('2026.9.6', { bootstrapMaxChars: 900 })).files.items;
  expect(kinds(gauge)).toEqual(['head', 'lost', 'digest', 'lost', 'tail']);
  expect(gauge.parts[2].place.text.trim()).toBe('Never pay.');
  expect(named(gauge.legend, 'Kept as rules 10').description).toMatch(/line 52$/);
});

test('a digest of a thousand lines is thinned, and its legend still counts them all', () => {
  const files = { 'AGENTS.md': numbered(4000, (n) => `- Rule ${n}\nsome prose\n\n`) };
  const userConfig = release('2026.5.28', { bootstrapMaxChars: 40_000 });
  const [gauge] = picture(files, userConfig).files.items;
  const total = (parts) => parts.reduce((sum, { size }) => sum + size, 0);
  expect(gauge.parts).toHaveLength(301);
  expect(gauge.legend.map(({ kind }) => kind)).toEqual(['head', 'lost', 'digest', 'tail']);
  expect(total(gauge.parts)).toBe(total(gauge.legend));
  expect(gauge.parts.map(({ place }) => place.text).join('')).toBe(files['AGENTS.md']);
});

test('a spent pool shows who spent it, and the file that is dropped', () => {
  const files = { 'AGENTS.md': 'a'.repeat(300), 'SOUL.md': 'b'.repeat(200) };
  const drawn = picture(files, release('2026.9.6', { bootstrapTotalMaxChars: 300 }));
  expect(drawn.pools[0]).toMatchObject({
    state: 'over',
    parts: [
      { label: 'AGENTS.md', size: 300 },
      { kind: 'lost', size: 200, place: { name: 'SOUL.md' } },
    ],
  });
  expect(named(drawn.files.items, 'SOUL.md')).toMatchObject({
    state: 'dropped',
    parts: [{ kind: 'lost', size: 200 }],
    note: 'The total limit is spent before it loads.',
  });
});

test('each file is traced through every kind of session', () => {
  const files = { 'AGENTS.md': 'Ask.', 'MEMORY.md': 'Private.', 'TOOLS.md': 'Old.' };
  const { sessions, rows } = picture(files, { ...release('2026.9.6'), session: 'group' }).reach;
  expect(sessions.filter(({ isCurrent }) => isCurrent)).toMatchObject([{ kind: 'group' }]);
  expect(
    Object.fromEntries(rows.items.map(({ label, cells }) => [label, cells.map((c) => c.reach)])),
  ).toEqual({
    'AGENTS.md': ['all', 'all', 'all', 'all', 'all'],
    'MEMORY.md': ['all', 'none', 'none', 'none', 'all'],
    'TOOLS.md': ['none'],
  });
  expect(named(rows.items, 'TOOLS.md').cells[0].label).toMatch(/retired/);
});

test('sections are ranked by their own text, and a secret in a heading is hidden', () => {
  const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const text = `# Top\n\n## Small\n\nOne two.\n\n## Large ${key}\n\n${numbered(20)}`;
  const { heaviest } = picture({ 'SOUL.md': text, 'USER.md': numbered(5) });
  expect(heaviest.map(({ label }) => label.slice(0, 5))).toEqual([
    'Large',
    '(whol',
    'Small',
    'Top',
  ]);
  expect(heaviest[0].place.start).toBe(text.indexOf('## Large'));
  expect(JSON.stringify(heaviest)).not.toContain(key);
});

test('a limit given as an option is a trial', () => {
  const userConfig = { harness: 'openclaw@2026.9.6', options: { bootstrapMaxChars: 50 } };
  expect(picture({ 'SOUL.md': 'Be kind.' }, userConfig).dials).toMatchObject([
    { value: 50, isTrial: true },
    { value: 60_000, isTrial: false },
  ]);
});

test('of very many files, the rest are counted', () => {
  const rules = Array.from({ length: 70 }, (_, n) => [`.qoder/rules/${n}.md`, 'Use tabs.']);
  const { files } = picture(Object.fromEntries(rules), { harness: 'qoder' });
  expect([files.items.length, files.rest]).toEqual([60, 'The sidebar lists 10 files more.']);
});

test.each(HARNESSES)('$name has a picture', ({ id, sessions }) => {
  const text = '# Rules\n\nAsk first.\n';
  const drawn = picture(
    { 'AGENTS.md': text, 'LLXPRT.md': text, 'GEMINI.md': text },
    { harness: id, options: { load_project_skills: true } },
  );
  expect(slicesOf(drawn).some(({ isOwn, place }) => isOwn && place)).toBe(true);
  expect(kinds(drawn.files.items[0])).toEqual(['kept']);
  expect(drawn.reach.sessions.map(({ kind }) => kind)).toEqual(sessions);
  expect(drawn.heaviest[0].label).toBe('Rules');
});
