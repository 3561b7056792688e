import * as v from 'valibot';
import type { Discovery } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import type { Limit } from '../../model/assembly';
import { option, valuesOf, type ValuesOf } from '../../toolkit/options';

export const OPTIONS = {
  config: {
    schema: v.union(
      [v.string(), v.record(v.string(), v.unknown())],
      'the path of an openclaw.json, or its content as an object',
    ),
    description: 'The path of an openclaw.json, or its content.',
    input: 'file' as const,
  },
  bootstrapMaxChars: option.trialLimit("A per-file limit to try instead of the config's."),
  bootstrapTotalMaxChars: option.trialLimit("A total limit to try instead of the config's."),
  setupCompleted: option.flag(
    'Whether set-up is finished, after which BOOTSTRAP.md does not count.',
  ),
  runtime: option.text('The runtime that runs the agent, where the config leaves it open.', [
    'openclaw',
    'codex',
  ]),
  activeProjects: option.list('The projects whose entries in MEMORY.md and USER.md are sent.'),
};

export type Options = ValuesOf<typeof OPTIONS>;

export const optionsOf = (launch: Launch): Options => valuesOf(OPTIONS, launch);

export type LimitOption = 'bootstrapMaxChars' | 'bootstrapTotalMaxChars';

/** The limit that an option puts in the place of the config's. */
export function trialLimit(
  options: Pick<Options, LimitOption>,
  name: LimitOption,
): Limit | undefined {
  const value = options[name];
  if (value === undefined) return undefined;
  return { value: Math.floor(value), unit: 'characters', source: `a trial value of ${name}` };
}

export const adjustableLimits = (perFile: Limit, total: Limit): Discovery['adjustableLimits'] => [
  {
    label: 'Per-file limit',
    option: 'bootstrapMaxChars',
    value: perFile.value,
    unit: 'characters',
  },
  {
    label: 'Total limit',
    option: 'bootstrapTotalMaxChars',
    value: total.value,
    unit: 'characters',
  },
];
