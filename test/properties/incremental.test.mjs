// Work is reused from one keystroke to the next. What was read before must never show in a result.
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { secretsIn } from '../../server/src/core/base/syntax/secrets';
import { outlineOf } from '../../server/src/core/base/syntax/markdown/outline';
import { volatileTextIn } from '../../server/src/core/analysis/volatility';
import { exampleTexts } from '../volatility/examples.mjs';
import { SEEDED } from './workspaces.mjs';

const MARKUP = [
  '# a',
  '## b ##',
  '#x',
  '#\t c # d \u00A0',
  '## e\0',
  '# f | g',
  '-|-',
  '## ',
  '```',
  '~~~',
  '````sh',
  '```a`',
  '```a|b',
  '~~~~ `',
  ' ```\t',
  '    ```',
  '```\u2028x',
  'x\u2028```',
  '- i',
  '  ```',
  '> # h',
  '<!--',
  '-->',
  '<!-- c -->',
  '<div>',
  '',
  'text',
  '  # in',
];
const HEADINGS = ['# Log', '# Examples', '## Notes', '## Log', '## 2026-03-04', '### 2026-03-05'];
const KEY = `ghp_${'aB3'.repeat(12)}`;

const read = (text) => {
  const source = { text, isUtf8: true };
  const found = volatileTextIn(source);
  const { headings, blocks } = outlineOf(source);
  return [headings, blocks, found, secretsIn(source)];
};

test('the headings found chunk by chunk are those of the whole text', () => {
  const whole = new MarkdownIt({ html: true }).disable('lheading');
  const lines = fc.array(fc.constantFrom(...MARKUP), { maxLength: 20 });
  const property = fc.property(lines, fc.constantFrom('\n', '\r\n', '\r'), (all, lineEnd) => {
    const text = all.join(lineEnd);
    const tokens = whole.parse(text, {});
    const expected = tokens.flatMap(({ type, level, map, markup }, index) =>
      type === 'heading_open' && level === 0
        ? [[map[0], markup.length, tokens[index + 1].content]]
        : [],
    );
    const { headings } = outlineOf({ text, isUtf8: true });
    const lineAt = (offset) => text.slice(0, offset).split(lineEnd).length - 1;
    expect(headings.map(({ start, level, title }) => [lineAt(start), level, title])).toEqual(
      expected,
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test('a text reads the same after an edit as it does afresh', () => {
  const part = fc.oneof(
    ...[exampleTexts, HEADINGS, MARKUP, [KEY]].map((some) => fc.constantFrom(...some)),
  );
  const property = fc.property(
    fc.array(part, { minLength: 4, maxLength: 16 }),
    part,
    fc.nat(),
    (parts, other, at) => {
      const text = parts.join('\n\n');
      read(parts.with(at % parts.length, other).join('\n\n'));
      const afterEdit = read(text);
      read('');
      expect(afterEdit).toEqual(read(text));
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 600 });
});
