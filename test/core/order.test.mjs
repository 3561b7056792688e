import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byCodePoint, depthFirst } from '../../server/src/core/base/text/order';
import { SEEDED } from '../properties/workspaces.mjs';

const name = fc.string({ unit: fc.constantFrom(...'aZ-./é\uFFFD😀😁'), maxLength: 4 });
const byBytes = (...pair) => Buffer.compare(...pair.map((each) => Buffer.from(each)));

test('names sort as their UTF-8 bytes do, and paths with the separator first', () => {
  const property = fc.property(name, name, (a, b) => {
    expect(Math.sign(byCodePoint(a, b))).toBe(byBytes(a, b));
    const keys = [a, b].map((each) => each.replaceAll('/', '\0'));
    expect(Math.sign(depthFirst('/')(a, b))).toBe(byBytes(...keys));
  });
  fc.assert(property, SEEDED);
});
