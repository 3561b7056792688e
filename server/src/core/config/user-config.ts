import * as v from 'valibot';
import { CODES, SEVERITIES } from '../model/finding';
import { UserConfigError } from './user-config-error';
import { TOKENIZERS } from '../base/text/tokenizers';
import { SESSION_KINDS } from '../model/assembly';

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  v.picklist(values, `one of: ${values.join(', ')}`);

const text = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'));
const size = v.pipe(v.number('a positive number'), v.minValue(1, 'a positive number'));
const amount = v.pipe(v.number('a number, 0 or more'), v.minValue(0, 'a number, 0 or more'));

const object = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, `an object with only these keys: ${Object.keys(entries).join(', ')}`);

const sizeBudget = object({ tokens: v.optional(size), characters: v.optional(size) });

export const USER_CONFIG_SCHEMA = object({
  $schema: v.optional(v.string()),
  harness: v.optional(v.lazy((value) => (Array.isArray(value) ? v.array(text) : text))),
  agent: v.optional(text),
  session: v.optional(oneOf(SESSION_KINDS)),
  capture: v.optional(text),
  options: v.optional(v.record(v.string(), v.unknown(), 'an object')),
  tokenizer: v.optional(oneOf(TOKENIZERS)),
  contextWindow: v.optional(size),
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
      tokensPerSecond: v.optional(
        v.pipe(v.number('a number above 0'), v.gtValue(0, 'a number above 0')),
      ),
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
export type UserConfig = v.InferOutput<typeof USER_CONFIG_SCHEMA>;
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

function errorOf(issue: v.BaseIssue<unknown>): UserConfigError {
  const keys = (issue.path ?? []).map(({ key }) => String(key));
  const name = keys.join('.');
  if (issue.path?.at(-1)?.origin !== 'key') {
    return new UserConfigError(keys, `${name || 'The settings'} must be ${issue.message}.`);
  }
  return new UserConfigError(keys, `${name} is not known. Expected ${issue.message}.`);
}

/** Keeps every entry that is valid, and says what is wrong with the others. */
export function parseUserConfig(value: unknown): {
  userConfig: UserConfig;
  errors: UserConfigError[];
} {
  if (Array.isArray(value)) return parseUserConfig(null);
  const result = v.safeParse(USER_CONFIG_SCHEMA, value);
  if (result.success) return { userConfig: result.output, errors: [] };
  const errors = result.issues.map(errorOf);
  if (errors.some(({ keys }) => keys.length === 0)) return { userConfig: {}, errors };
  // An entry goes whole, since half an ignore entry would hide more; last first, so indexes hold.
  const entries = new Map(
    errors.map(({ keys }) => [keys.slice(0, 2).join('\0'), keys.slice(0, 2)]),
  );
  const rest = parseUserConfig([...entries.values()].reduceRight(without, value));
  return { userConfig: rest.userConfig, errors: [...errors, ...rest.errors] };
}

/** `strong` wins, key by key within options, budgets, cache and rules. */
export const mergeUserConfig = (weak: UserConfig, strong: UserConfig): UserConfig => ({
  ...weak,
  ...Object.fromEntries(Object.entries(strong).filter(([, value]) => value !== undefined)),
  options: { ...weak.options, ...strong.options },
  budgets: { ...weak.budgets, ...strong.budgets },
  cache: { ...weak.cache, ...strong.cache },
  rules: { ...weak.rules, ...strong.rules },
  ignore: [...(weak.ignore ?? []), ...(strong.ignore ?? [])],
});

/** The editor's window as it is now, for a harness that runs inside it. */
export interface EditorWindow {
  /** The values in force for this folder, by their dotted keys. Only those that a harness asks for. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** All that are open. */
  readonly folders: readonly string[];
  /** The folder of the user's own `settings.json`. */
  readonly profile?: string;
}

/** A folder that the user opened, with the choices that beat its project file. */
export interface InspectOptions {
  readonly root: string;
  /** From flags. Like the project file, they can narrow who is checked. */
  readonly userConfig: UserConfig;
  /** An editor's settings, then its picks. They choose what is shown, and hide nobody's findings. */
  readonly editor?: readonly UserConfig[];
  readonly window?: EditorWindow;
  /** What relative paths in those choices start from, if not `root`. */
  readonly workingFolder?: string;
}

/** One value that decides how a harness is launched: an option, the agent, the release and so on. */
export interface Choice {
  readonly name: string;
  readonly value: unknown;
  /** `engine` is for a working folder that nobody chose, and that is merely being tried. */
  readonly origin: 'project' | 'editor' | 'flags' | 'engine';
  /** The keys that lead to it there. */
  readonly keys: readonly string[];
}

/** A choice that cannot be honoured, and is set aside so that the others still apply. */
export interface Rejection extends Choice {
  readonly message: string;
}
