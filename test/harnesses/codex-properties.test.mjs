import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainValue } from '../../server/src/core/base/syntax/json';
import { parseToml } from '../../server/src/core/base/syntax/toml';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { bodyOf, budget, codexIn, USER_CONFIG } from './codex-support.mjs';

const CHAIN = ['AGENTS.md', 'a/AGENTS.md', 'a/b/AGENTS.md'];
const SKILL = '.agents/skills/s/SKILL.md';
const NAMES = [...CHAIN, 'a/AGENTS.override.md', 'a/agents.md', '../.codex/AGENTS.md', SKILL];
const OPENINGS = ['', '\uFEFF', '---\r\nname: x\r\ndescription: y\r\n---\r\n'];
const FRAGMENTS = ['\n', '\r\n', ' ', '\x85', '# Title', 'é', '日本語', '😀', '\uFFFD'];

const text = fc
  .tuple(fc.constantFrom(...OPENINGS), fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }))
  .map(([opening, fragments]) => opening + fragments.join(''));
const files = fc.record(Object.fromEntries(NAMES.map((name) => [name, text])), {
  requiredKeys: [],
});
const config = fc
  .tuple(fc.nat(80), fc.option(fc.constantFrom(...NAMES), { freq: 2 }))
  .map(
    ([bytes, base]) => budget(bytes) + (base ? `model_instructions_file = "../agent/${base}"` : ''),
  );

const holds = (check) =>
  fc.assert(
    fc.property(files, config, (texts, toml) =>
      check(codexIn({ ...texts, [USER_CONFIG]: toml }, 'a/b')),
    ),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));

test('the model gets the first bytes of the chain, and no more', () =>
  fc.assert(
    fc.property(fc.tuple(text, text, text), fc.integer({ min: 1, max: 120 }), (ends, bytes) => {
      const texts = ends.map((end) => `§${end}`);
      const chain = Object.fromEntries(CHAIN.map((name, index) => [name, texts[index]]));
      const sent = bodyOf(codexIn({ ...chain, [USER_CONFIG]: budget(bytes) }, 'a/b'));
      const head = Buffer.from(texts.join('')).subarray(0, bytes).toString();
      const withoutBreaks = (each) => each.replaceAll('\n', '');
      expect(withoutBreaks(sent)).toBe(withoutBreaks(head));
    }),
    SEEDED,
  ));

test('every way of nesting TOML gives the same tree', () => {
  const forms = ['a = { b = [{ c = 1 }, {}] }', '[[a.b]]\nc = 1\n[[a.b]]', '"a".b = [{c=1},{},]'];
  for (const form of forms) {
    expect(plainValue(parseToml(form, 'x.toml'))).toEqual({ a: { b: [{ c: 1 }, {}] } });
  }
});
