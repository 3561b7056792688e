import * as v from 'valibot';
import type { Launch } from '../../harness';

const characters = v.pipe(v.number('a positive number'), v.minValue(1, 'a positive number'));

export const OPTIONS = {
  config: v.union(
    [v.string(), v.record(v.string(), v.unknown())],
    'the path of an openclaw.json, or its content as an object',
  ),
  bootstrapMaxChars: characters,
  bootstrapTotalMaxChars: characters,
  setupCompleted: v.boolean('true or false'),
  activeProjects: v.array(v.string('a list of project keys'), 'a list of project keys'),
};

export type Options = {
  readonly [Name in keyof typeof OPTIONS]?: v.InferOutput<(typeof OPTIONS)[Name]>;
};

export const optionsOf = (launch: Launch): Options => launch.options;
