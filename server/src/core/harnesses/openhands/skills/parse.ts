import type { Field, Fields } from '../../../base/syntax/front-matter';
import { textAt, type Span } from '../../../base/text/spans';
import type { Readable } from '../files';
import { strip } from '../python-text';
import { documentOf } from './document';
import type { Skill, Written } from './skill';

const VALID_NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const MAX_NAME_LENGTH = 64;
const TRUE = /^(?:1|on|t|true|y|yes)$/i;
const FALSE = /^(?:0|off|f|false|n|no)$/i;

/** Why OpenHands does not accept a file. */
export interface Fault {
  /** A clause. */
  readonly cause: string;
  readonly span?: Span;
  /** True for the errors that it catches only once it has given up on the whole folder. */
  readonly spoilsFolder?: boolean;
}

/** What the file's place says about it. `name` is the one that it has unless it gives its own. */
export type Expectation = Pick<Skill, 'name' | 'scope' | 'form'>;

const isText = (value: unknown): value is string => typeof value === 'string';
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && value.constructor === Object;
const isInput = (value: unknown): boolean =>
  isMapping(value) && isText(value.name) && isText(value.description);
const spells = (pattern: RegExp, value: unknown): boolean =>
  (isText(value) || typeof value === 'number' || typeof value === 'boolean') &&
  pattern.test(String(value));

type Test = (value: unknown) => boolean;
const optional =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
const each =
  (test: Test): Test =>
  (value) =>
    isList(value) && value.every(test);

/** In the order in which OpenHands meets them, since the first decides how much is lost. */
const RULES: readonly (readonly [key: string, test: Test, expected: string, spoils?: true])[] = [
  ['mcp_tools', optional(isMapping), 'a map'],
  ['triggers', isList, 'a list'],
  ['inputs', isList, 'a list'],
  ['inputs', each(isInput), 'a list of maps with a name and a description', true],
  ['triggers', each(isText), 'a list of text (quote numbers, dates, yes and no)', true],
  ['metadata', optional(isMapping), 'a map'],
  ['allowed-tools', optional((value) => isText(value) || isList(value)), 'text or a list'],
  ['description', optional(isText), 'text (put it in quotes)', true],
  ['license', optional(isText), 'text (put it in quotes)', true],
  ['compatibility', optional(isText), 'text (put it in quotes)', true],
  [
    'disable-model-invocation',
    optional((value) => spells(TRUE, value) || spells(FALSE, value)),
    'true or false',
    true,
  ],
];

const fieldAt = (fields: Fields, key: string): Field | undefined =>
  fields.get(key) ?? fields.get(key.replaceAll('-', '_'));

function typeFault(fields: Fields, form: Skill['form']): Fault | undefined {
  for (const [key, test, expected, spoilsFolder] of RULES) {
    const field = fieldAt(fields, key);
    if (!field || test(field.value) || (key === 'mcp_tools' && form !== 'plain')) continue;
    return { cause: `"${key}" must be ${expected}`, span: field.span, spoilsFolder };
  }
  return undefined;
}

/** Any value will do for a name or a command's description, spelled as Python prints it. */
function asText(text: string, { value, span }: Field): Written {
  if (isText(value)) return { text: value, span };
  if (typeof value === 'boolean') return { text: value ? 'True' : 'False', span };
  return { text: value === null ? 'None' : textAt(text, span), span };
}

function nameFault(folderName: string, written: Written | undefined): Fault | undefined {
  const span = written?.span;
  if (written && written.text !== folderName) {
    return { cause: `its name must be that of its folder, "${folderName}"`, span };
  }
  if (folderName.length <= MAX_NAME_LENGTH && VALID_NAME.test(folderName)) return undefined;
  const cause = `its name must be at most ${MAX_NAME_LENGTH} lower-case letters, digits and single hyphens`;
  return { cause, span };
}

function triggerOf(fields: Fields, name: string): Skill['trigger'] {
  const written = fields.get('paths')?.value;
  const paths = (isText(written) ? written.split(',') : isList(written) ? written : [])
    .map((path) => strip(String(path)))
    .filter(Boolean);
  if (paths.length > 0) return { kind: 'paths', values: paths };
  const triggers = (fields.get('triggers')?.value ?? []) as string[];
  const values = [...new Set(fields.has('inputs') ? [...triggers, `/${name}`] : triggers)];
  return values.length > 0 ? { kind: 'keywords', values } : undefined;
}

export function parseSkill(file: Readable, expected: Expectation): Skill | Fault {
  const { text } = file.source;
  const document = documentOf(file.source);
  if ('error' in document) {
    return { cause: `its front matter is not valid: ${document.error}`, span: document.span };
  }
  const { fields, body, frontMatter } = document;
  const summary = fields.get('description');
  const description = summary && summary.value !== null ? asText(text, summary) : undefined;
  const common = { ...file, ...expected, body, frontMatter, description };
  if (expected.form === 'command') {
    return { ...common, trigger: { kind: 'keywords', values: [`/${expected.name}`] } };
  }

  const nameField = fields.get('name');
  const writtenName = nameField && asText(text, nameField);
  const isStrict = expected.form === 'SKILL.md' && expected.scope !== 'plugin';
  const fault =
    (isStrict ? nameFault(expected.name, writtenName) : undefined) ??
    typeFault(fields, expected.form);
  if (fault) return fault;

  const name = writtenName?.text ?? expected.name;
  const inputs = fields.get('inputs')?.value;
  return {
    ...common,
    name,
    writtenName,
    trigger: triggerOf(fields, name),
    asksForInputs:
      isList(inputs) && (inputs.length > 0 || /\$\{[A-Za-z_]\w*\}/.test(textAt(text, body))),
    isHidden: spells(TRUE, fieldAt(fields, 'disable-model-invocation')?.value),
  };
}
