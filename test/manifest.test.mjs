import { readFileSync } from 'node:fs';
import picomatch from 'picomatch';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import schema from '../media/project-file.schema.json';
import manifest from '../package.json';
import { HARNESSES, SESSION_KINDS } from '../server/src/core';
import { USER_CONFIG_SCHEMA } from '../server/src/core/config/user-config';
import { CODES } from '../server/src/core/model/finding';
import { FILE_NAMES } from '../server/src/core/harnesses/openclaw/releases';
import { TOKENIZERS } from '../server/src/core/base/text/tokenizers';

const settings = manifest.contributes.configuration.properties;
const manual = (page) => readFileSync(new URL(`../docs/${page}.md`, import.meta.url), 'utf8');

test('the JSON schema describes what the project file accepts', () => {
  const { properties, definitions } = schema;
  expect(Object.keys(properties)).toEqual(Object.keys(USER_CONFIG_SCHEMA.entries));
  expect([definitions.code.enum, properties.session.enum, properties.tokenizer.enum]).toEqual([
    CODES,
    SESSION_KINDS,
    TOKENIZERS,
  ]);
});

test('the JSON schema lists the options of every harness; `npm test -- -u` rewrites it', async () => {
  const types = { text: 'string', folder: 'string', number: 'number', boolean: 'boolean' };
  const properties = {};
  for (const { id, name: harness, options } of HARNESSES) {
    properties[id] = { description: `Options for ${harness} alone.`, type: 'object' };
    for (const [name, { description, input, suggestions }] of Object.entries(options)) {
      const earlier = properties[name];
      properties[name] = earlier
        ? { description: `${earlier.description}\n${harness}: ${description}` }
        : { description: `${harness}: ${description}`, type: types[input], examples: suggestions };
    }
  }
  const options = { ...schema.properties.options, properties };
  const text = JSON.stringify({ ...schema, properties: { ...schema.properties, options } });
  const formatted = await format(text, { parser: 'json', printWidth: 100 });
  await expect(formatted).toMatchFileSnapshot('../media/project-file.schema.json');
});

test('the settings offer the same choices', () => {
  expect(settings['promptInspector.session'].enum).toEqual(['', ...SESSION_KINDS]);
  expect(settings['promptInspector.tokenizer'].enum).toEqual(['', ...TOKENIZERS]);
});

test('every instruction file activates the extension', () => {
  const matches = picomatch(
    manifest.activationEvents.map((event) => event.replace('workspaceContains:', '')),
  );
  expect(FILE_NAMES.filter((name) => !matches(name))).toEqual([]);
});

test('the manual has every code and every setting', () => {
  expect(CODES.filter((code) => !manual('diagnostics').includes(`## ${code}\n`))).toEqual([]);
  expect(
    Object.keys(settings).filter((name) => !manual('configuration').includes(name.split('.')[1])),
  ).toEqual([]);
});
