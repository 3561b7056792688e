import { expect, test } from 'vitest';
import { parseJson } from '../../server/src/core/base/syntax/json';
import { misplacedKeys } from '../../server/src/core/toolkit/misplaced-keys';

const KNOWN = {
  keys: ['context.fileName', 'max_doc_bytes', 'agents.*.workspace', 'agents.*.model'],
  unique: ['fileName', 'max_doc_bytes'],
  freeForm: ['plugins.*.config'],
  outcome: 'It does nothing.',
  severity: 'warning',
};
const messagesOf = (config) =>
  misplacedKeys(parseJson(JSON.stringify(config), '/a.json'), KNOWN).map(({ message }) => message);

test.each([
  [{ context: { filename: 1 } }, 'filename is not a key: it is spelt context.fileName'],
  [{ Context: { fileName: 1 } }, 'Context is not a key: it is spelt context'],
  [{ maxDocBytes: 1 }, 'maxDocBytes is not a key: it is spelt max_doc_bytes'],
  [{ agents: [{ worspace: 1 }] }, 'worspace is not a key: it is spelt agents.*.workspace'],
  [{ agents: { ada: { Model: 1 } } }, 'Model is not a key: it is spelt agents.*.model'],
  [{ fileName: 1 }, 'fileName is not a key here: it belongs under context'],
  [
    { servers: { a: { max_doc_byte: 1 } } },
    'max_doc_byte is not a key here: max_doc_bytes belongs at the top level',
  ],
  [
    { 'context.fileName': 1 },
    'context.fileName must be written as one object inside another, and not with dots',
  ],
])('%j is reported', (config, message) => {
  expect(messagesOf(config)).toEqual([`${message}. It does nothing.`]);
});

test('right keys, other keys and free-form objects are left alone', () => {
  const config = {
    context: { fileName: 'A.md', fileFiltering: {} },
    agents: { ada: { models: {}, workspace: '.' } },
    plugins: { a: { config: { fileName: 'x' } } },
    workspace: '.',
  };
  expect(messagesOf(config)).toEqual([]);
});
