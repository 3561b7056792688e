import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFences, parseYaml } from '../../server/src/core/base/syntax/front-matter';
import { SEEDED } from './workspaces.mjs';

const LINES = [
  '---',
  '---',
  '--- ',
  '----',
  '---js',
  ' ---',
  '',
  'a: 1',
  'b: [',
  'c: *d',
  '- é',
  '...',
];
const text = fc
  .tuple(
    fc.constantFrom('', '\uFEFF'),
    fc.array(fc.constantFrom(...LINES)),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([mark, lines, lineEnd]) => `${mark}---${lineEnd}${lines.join(lineEnd)}`);

const holds = (check) => fc.assert(fc.property(text, check), { ...SEEDED, numRuns: 1000 });

test('front matter ends at the next line of just three dashes', () =>
  holds((written) => {
    const [, ...lines] = written.split(/(?<=\n)/);
    const closing = lines.findIndex((line) => line.trimEnd() === '---');
    const yaml = findFences(written)?.yaml;
    expect(yaml && written.slice(yaml.start, yaml.end)).toBe(
      closing < 0 ? undefined : lines.slice(0, closing).join(''),
    );
  }));

test('any text between the fences gives fields or an error, each placed in the file', () =>
  holds((written) => {
    const { start = 0, end = 0 } = findFences(written)?.yaml ?? {};
    const result = parseYaml(written.slice(start, end), start);
    for (const { span } of result.fields?.values() ?? [result]) {
      expect(span.start).toBeGreaterThanOrEqual(start - 1);
      expect(span.end).toBeLessThanOrEqual(written.length);
    }
  }));
