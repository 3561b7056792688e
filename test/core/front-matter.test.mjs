import matter from 'gray-matter';
import { expect, test } from 'vitest';
import { parseJsYaml, parseYaml } from '../../server/src/core/base/syntax/front-matter';

const valuesIn = (yaml) =>
  Object.fromEntries(Array.from(parseJsYaml(yaml, 4).fields, ([key, { value }]) => [key, value]));

test("js-yaml's dialect has YAML 1.1's numbers, dates and merge keys, but not its booleans", () => {
  expect(valuesIn('a: 010\r\nb: 1:30\r\nc: 2026-01-02\r\nd: yes\r\n<<: { e: [x] }\r\n')).toEqual({
    a: 8,
    b: 90,
    c: new Date('2026-01-02'),
    d: 'yes',
    e: ['x'],
  });
});

test.each(['', '\n', '# Only a comment\n', '~\n'])('%j has no keys', (yaml) => {
  expect(valuesIn(yaml)).toEqual({});
});

test.each(['a: b: c\n', 'paths: *.ts\n', 'a: 1\na: 2\n', '- item\n', 'Prose.\n'])(
  '%j is an error with its place, the second time too',
  (yaml) => {
    const expected = parseYaml(yaml, 4);
    expect(expected).toHaveProperty('error');
    expect([parseJsYaml(yaml, 4), parseJsYaml(yaml, 4)]).toEqual([expected, expected]);
  },
);

test.each([
  'js\n{ a: (globalThis.wasRun = true) }\n',
  '---js\n{ a: (globalThis.wasRun = true) }\n',
  'a: !!js/function "function () { globalThis.wasRun = true }"\n',
])('%j runs nothing', (yaml) => {
  expect(parseJsYaml(yaml, 4).fields?.get('a')).toBeUndefined();
  expect(globalThis.wasRun).toBeUndefined();
});

test('gray-matter keeps no copy of what is typed', () => {
  parseJsYaml('a: 1\n', 4);
  expect(matter.cache).toEqual({});
});

test('aliases work, but cannot multiply without bound', () => {
  expect(valuesIn('a: &a [x]\nb: *a\n')).toEqual({ a: ['x'], b: ['x'] });
  const levels = Array.from(
    { length: 9 },
    (_, level) => `k${level + 1}: &k${level + 1} [${Array(9).fill(`*k${level}`)}]\n`,
  );
  expect(parseJsYaml(`k0: &k0 [x]\n${levels.join('')}`, 4).error).toMatch(/alias/);
});

test('a long block is still read, up to the limit', () => {
  expect(valuesIn(`${'\n'.repeat(60_000)}a: 1\n`)).toEqual({ a: 1 });
  expect(parseJsYaml('\n'.repeat(70_000), 4).error).toMatch(/over the limit/);
});
