import { expect, test } from 'vitest';
import { describePatterns } from '../../server/src/core/toolkit/rule-folders';

test('a credential in a pattern is not repeated, in whole or in part', () => {
  const pattern = `${'folder/'.repeat(2)}ghp_${'a1B2'.repeat(9)}/*.ts`;
  expect(describePatterns([pattern])).not.toContain('ghp_');
});
