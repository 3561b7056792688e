import * as v from 'valibot';
import { isObject } from '../base/syntax/json';
import type { Launch, Option } from '../contract/launch';

type Typed<Value> = Option & { readonly schema: v.GenericSchema<Value> };

/** The values of a harness's options, once they have been checked. */
export type ValuesOf<Options extends Record<string, Option>> = {
  readonly [Name in keyof Options]?: v.InferOutput<Options[Name]['schema']>;
};

export const valuesOf = <Options extends Record<string, Option>>(
  _options: Options,
  launch: Launch,
): ValuesOf<Options> => launch.options;

/** The usual kinds of option. */
export const option = {
  text: (description: string, suggestions?: readonly string[]): Typed<string> => ({
    schema: v.string('a string'),
    description,
    input: 'text',
    suggestions,
  }),
  path: (input: 'file' | 'folder', description: string): Typed<string> => ({
    schema: v.pipe(v.string(`the path of a ${input}`), v.nonEmpty(`the path of a ${input}`)),
    description,
    input,
  }),
  trialLimit: (description: string): Typed<number> => ({
    schema: v.pipe(v.number('a positive number'), v.minValue(1, 'a positive number')),
    description,
    input: 'number',
    isTrial: true,
  }),
  flag: (description: string): Typed<boolean> => ({
    schema: v.boolean('true or false'),
    description,
    input: 'boolean',
  }),
  list: (description: string, suggestions?: readonly string[][]): Typed<string[]> => ({
    schema: v.array(v.string('a list of strings'), 'a list of strings'),
    description,
    input: 'json',
    suggestions,
  }),
  settings: (description: string): Typed<string | object> => ({
    schema: v.union(
      [v.string(), v.custom<object>(isObject)],
      'an object, or the path of a settings file',
    ),
    description,
    input: 'json',
  }),
  json: <Value>(description: string, schema: v.GenericSchema<Value>): Typed<Value> => ({
    schema,
    description,
    input: 'json',
  }),
};
