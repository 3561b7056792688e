import { readFileSync } from 'node:fs';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import schema from '../media/project-file.schema.json';
import manifest from '../package.json';
import { HARNESSES, SESSION_KINDS } from '../server/src/core';
import { CHOICES_SCHEMA } from '../server/src/core/choices';
import { CODES } from '../server/src/core/finding';
import { FILE_NAMES } from '../server/src/core/harnesses/openclaw/releases';
import { TOKENIZERS } from '../server/src/core/host';

const settings = manifest.contributes.configuration.properties;
const manual = (page) => readFileSync(new URL(`../docs/${page}.md`, import.meta.url), 'utf8');

test('the JSON schema describes what the project file accepts', () => {
  const { properties, definitions } = schema;
  expect(Object.keys(properties)).toEqual(Object.keys(CHOICES_SCHEMA.entries));
  expect(Object.keys(properties.options.properties)).toEqual(
    HARNESSES.flatMap(({ options }) => Object.keys(options)),
  );
  expect([definitions.code.enum, properties.session.enum, properties.tokenizer.enum]).toEqual([
    CODES,
    SESSION_KINDS,
    TOKENIZERS,
  ]);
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
