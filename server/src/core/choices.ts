import * as v from 'valibot';
import { CODES, SEVERITIES } from './finding';
import { ChoiceError } from './harness';
import { TOKENIZERS } from './host';
import { SESSION_KINDS } from './model';

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  v.picklist(values, `one of: ${values.join(', ')}`);

const text = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'));
const size = v.pipe(v.number('a positive number'), v.minValue(1, 'a positive number'));
const amount = v.pipe(v.number('a number, 0 or more'), v.minValue(0, 'a number, 0 or more'));

const object = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, `an object with only these keys: ${Object.keys(entries).join(', ')}`);

const sizeBudget = object({ tokens: v.optional(size), characters: v.optional(size) });

export const CHOICES_SCHEMA = object({
  $schema: v.optional(v.string()),
  harness: v.optional(text),
  agent: v.optional(text),
  session: v.optional(oneOf(SESSION_KINDS)),
  capture: v.optional(text),
  options: v.optional(v.record(v.string(), v.unknown(), 'an object')),
  tokenizer: v.optional(oneOf(TOKENIZERS)),
  budgets: v.optional(
    object({
      perFile: v.optional(sizeBudget),
      total: v.optional(sizeBudget),
      files: v.optional(v.record(v.string(), sizeBudget, 'an object')),
    }),
  ),
  cache: v.optional(
    object({
      model: v.optional(text),
      price: v.optional(amount),
      conversationsPerChange: v.optional(amount),
    }),
  ),
  rules: v.optional(v.record(oneOf(CODES), oneOf([...SEVERITIES, 'off']), 'an object')),
  ignore: v.optional(
    v.array(
      v.pipe(
        object({ code: v.optional(oneOf(CODES)), file: v.optional(text), match: v.optional(text) }),
        v.check(({ code, file }) => Boolean(code ?? file), 'an object with a code or a file'),
      ),
      'a list',
    ),
  ),
});

/** What a user can choose: by flags, in the editor or in the project file. */
export type Choices = v.InferOutput<typeof CHOICES_SCHEMA>;
export type SizeBudget = v.InferOutput<typeof sizeBudget>;

/** A copy without the value at those keys. */
export function without<Value>(value: Value, [key, ...rest]: readonly string[]): Value {
  if (key === undefined || typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).flatMap(([name, inner]: [string, unknown]) => {
    if (name !== key) return [[name, inner] as const];
    return rest.length > 0 ? [[name, without(inner, rest)] as const] : [];
  });
  return (
    Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries)
  ) as Value;
}

function errorOf(issue: v.BaseIssue<unknown>): ChoiceError {
  const keys = (issue.path ?? []).map(({ key }) => String(key));
  const name = keys.join('.');
  if (issue.path?.at(-1)?.origin !== 'key') {
    return new ChoiceError(keys, `${name || 'The settings'} must be ${issue.message}.`);
  }
  return new ChoiceError(keys, `${name} is not known. Expected ${issue.message}.`);
}

/** Keeps every entry that is valid, and says what is wrong with the others. */
export function parseChoices(value: unknown): { choices: Choices; errors: ChoiceError[] } {
  if (Array.isArray(value)) return parseChoices(null);
  const result = v.safeParse(CHOICES_SCHEMA, value);
  if (result.success) return { choices: result.output, errors: [] };
  const errors = result.issues.map(errorOf);
  if (errors.some(({ keys }) => keys.length === 0)) return { choices: {}, errors };
  // An entry goes whole, since half an ignore entry would hide more; last first, so indexes hold.
  const entries = new Map(
    errors.map(({ keys }) => [keys.slice(0, 2).join('\0'), keys.slice(0, 2)]),
  );
  const rest = parseChoices([...entries.values()].reduceRight(without, value));
  return { choices: rest.choices, errors: [...errors, ...rest.errors] };
}

/** `strong` wins, key by key within options, budgets, cache and rules. */
export const mergeChoices = (weak: Choices, strong: Choices): Choices => ({
  ...weak,
  ...Object.fromEntries(Object.entries(strong).filter(([, value]) => value !== undefined)),
  options: { ...weak.options, ...strong.options },
  budgets: { ...weak.budgets, ...strong.budgets },
  cache: { ...weak.cache, ...strong.cache },
  rules: { ...weak.rules, ...strong.rules },
  ignore: [...(weak.ignore ?? []), ...(strong.ignore ?? [])],
});
