// A cue spares work on text that cannot match. It must never hide a match.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { outlineOf } from '../../server/src/core/text/markdown';
import { overlapsAny } from '../../server/src/core/text/spans';
import { Pattern } from '../../server/src/core/volatility/pattern';
import { exampleTexts } from '../volatility/examples.mjs';

// The patterns are made as their files load, so those must load after this.
const cuedBy = vi.spyOn(Pattern.prototype, 'cuedBy');
const { hasCue } = await import('../../server/src/core/volatility/cues');
const { sectionsOf } = await import('../../server/src/core/volatility/sections');
const { unitsIn } = await import('../../server/src/core/volatility/units');
const { SEEDED } = await import('./workspaces.mjs');
const cued = cuedBy.mock.results.map(({ value }) => value);

/** fast-check cannot generate for a condition on what lies around a match. */
function withoutConditions(source) {
  let [kept, depth] = ['', 0];
  for (const [part] of source.matchAll(/\\.|\[(?:\\.|[^\]])*\]|\(\?<?[=!]|./g)) {
    if (depth > 0) depth += Number(part.startsWith('(')) - Number(part === ')');
    else if (/^\(\?<?[=!]/.test(part)) depth = 1;
    else if (!['^', '$', '\\b'].includes(part)) kept += part;
  }
  return kept;
}

test('there are cues to try', () => {
  expect(cued.length).toBeGreaterThan(0);
});

test.each(cued.map((pattern) => [pattern.source.slice(-40), pattern]))(
  'the cue of …%s holds for whatever it matches',
  (_, pattern) => {
    const uncued = new RegExp(pattern.source);
    const texts = fc.stringMatching(new RegExp(`^(?:${withoutConditions(pattern.source)})$`));
    const matches = fc
      .sample(texts, { ...SEEDED, numRuns: 1000 })
      .flatMap((text) => [text, `${text}:`])
      .filter((text) => uncued.test(text));
    expect(matches.length).toBeGreaterThan(20);
    expect(matches.filter((text) => !pattern.test(text))).toEqual([]);
  },
);

test('all that reading a whole file finds lies in passages with a cue', () => {
  const names = ['## Notes', '## Now', '### Recent activity', '# Log of 4 March', 'Current tasks:'];
  const lines = ['- the hull', 'Sanding.', '```', '```sh'];
  const tables = [
    'boat | change\n-|-\nTern | +1.5%',
    '| boat | unread |\r\n| :-- | --: |\r\n| Tern | none |\r\n|---|---|\r\n| Auk | 4 |',
    '> boat | last checked\n> --- | ---\n> Tern | 4 March',
    '- boat | status\n  --|--\n  Tern | delayed',
  ];
  const choices = [exampleTexts, names, lines, tables];
  const part = fc.oneof(...choices.map((some) => fc.constantFrom(...some)));
  const property = fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
    const source = { text: parts.join('\n\n'), isUtf8: true };
    const sections = sectionsOf(source, () => true);
    const flagged = sections
      .flatMap(({ title, lines }) => [title, ...lines])
      .filter((line) => line?.kind);
    const passages = outlineOf(source).passages.filter((each) => hasCue(source.text, each));
    const found = [...unitsIn(sections), ...flagged.map(({ span }) => span)];
    expect(found.filter((span) => !overlapsAny(passages, span))).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});
