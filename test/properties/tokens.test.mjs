import fc from 'fast-check';
import * as cl100k_base from 'gpt-tokenizer/encoding/cl100k_base';
import * as o200k_base from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { nodeHost } from '../../server/src/node/host';
import { markdown, SEEDED } from './workspaces.mjs';

const awkward = fc
  .array(
    fc.constantFrom(
      '\n',
      '\r\n',
      '\r',
      ' ',
      '\t',
      '\u00A0',
      '/',
      '.',
      "'s",
      'Ab',
      '12',
      '語',
      '🦀',
      '\uD83E',
      '<|endoftext|>',
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((parts) => parts.join(''));

test.each(Object.entries({ o200k_base, cl100k_base }))(
  'counting by lines equals one %s count',
  (name, { countTokens }) => {
    const count = nodeHost().tokenizer(name);
    const property = fc.property(fc.oneof(awkward, markdown), (text) => {
      expect(count(text)).toBe(countTokens(text, { disallowedSpecial: new Set() }));
    });
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  },
);
