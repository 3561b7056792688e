import { expect, test } from 'vitest';
import { expectTraced } from '../properties/invariants.mjs';
import { readCases } from './cases.mjs';
import { expectedOf, inspectCase, PLACES, recordOf } from './copilot-cli-record.mjs';

const CASES = ['cases', 'edges'].flatMap((name) => readCases(`copilot-cli/${name}.json`, PLACES));

test.each(CASES)('$name', (recorded) => {
  const inspection = inspectCase(recorded);
  expect(recordOf(inspection, recorded)).toEqual(expectedOf(recorded));
  expectTraced(inspection);
});
