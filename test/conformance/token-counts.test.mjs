import { expect, test } from 'vitest';
import { nodeHost } from '../../server/src/node/host';
import samples from './cases/token-counts.json';

test.each(samples)('the estimates for $name are within 8%', (sample) => {
  const count = (name) => nodeHost().tokenizer(name)(sample.text);
  expect(count('o200k_base')).toBe(sample.o200k_base);
  for (const name of ['claude', 'claude-4.6']) {
    expect(Math.abs(count(name) / sample[name] - 1)).toBeLessThanOrEqual(0.08);
  }
});
