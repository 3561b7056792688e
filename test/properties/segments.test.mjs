// Markdown is parsed a stretch at a time. That must not show in what a harness is said to read.
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { documentOf } from '../../server/src/core/harnesses/claude-code/document';
import { codeRegions } from '../../server/src/core/harnesses/llxprt/memory/code-regions';
import {
  inSegments,
  parseSegment,
  skimClosure,
} from '../../server/src/core/base/syntax/markdown/incremental';
import { textOf } from '../../server/src/core/base/text/traced';
import { SEEDED } from './workspaces.mjs';

const LINES = [
  ...['# a', '## @h.md', '### `@c.md`', '', '', 'text', '---', '===', '    @in.md', '> `@q.md`'],
  ...['```', '~~~', '````sh', '  ```', '- @item.md', '@a.md', 'see `@b.md` and @c.md.', '`'],
  ...['<!--', '-->', '<!-- c -->', '<!-- c --> @d.md', '<div>', '<pre>', '</pre>', '[x]: /y'],
];
const markdown = fc
  .array(fc.constantFrom(...LINES), { maxLength: 20 })
  .map((lines) => `text\n\n${lines.join('\n')}`);

/** Indented by a space, a heading is the same to Markdown, but begins no stretch. */
const inPairs = markdown.map((text) => [
  text.replace(/^(#+) /gm, '$1  '),
  text.replace(/^(#+) /gm, ' $1 '),
]);

test('the stretches hold the blocks of the whole text', () => {
  const parser = new MarkdownIt({ html: true });
  const blocksOf = (tokens) => tokens.map(({ type, level, content }) => [type, level, content]);
  const segmentsOf = inSegments((segment) => parseSegment(parser, segment));
  const property = fc.property(markdown, (open) => {
    // Or the last stretch would swallow the stand-in for a next heading.
    const text = `${open}.`;
    const tokens = segmentsOf(text, 0).flatMap(({ content }) => content.tokens);
    expect(blocksOf(tokens)).toEqual(blocksOf(parser.parse(text, {})));
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test('a skim agrees with the parser on whether a stretch is closed', () => {
  const parser = new MarkdownIt({ html: true });
  const lines = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 6 });
  const property = fc.property(lines, (all) => {
    const text = `${all.join('\n')}\n`;
    const skimmed = skimClosure(text);
    fc.pre(skimmed !== undefined);
    expect(skimmed.isClosed).toBe(parseSegment(parser, text).isClosed);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test("Claude Code's imports and comments are the same in stretches as in one piece", () => {
  const read = (text) => {
    const { body, comments, mentions } = documentOf({ text, isUtf8: true });
    return [textOf(body).replaceAll(' ', ''), comments, mentions];
  };
  const property = fc.property(inPairs, ([split, whole]) => {
    expect(read(split)).toEqual(read(whole));
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test("LLxprt's code regions are the same in stretches as in one piece", () => {
  const property = fc.property(inPairs, ([split, whole]) => {
    expect(codeRegions(split)).toEqual(codeRegions(whole));
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});
