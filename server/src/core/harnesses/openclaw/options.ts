import * as v from 'valibot';
import type { Launch } from '../../harness';
import { option, valuesOf, type ValuesOf } from '../../options';

export const OPTIONS = {
  config: {
    schema: v.union(
      [v.string(), v.record(v.string(), v.unknown())],
      'the path of an openclaw.json, or its content as an object',
    ),
    description: 'The path of an openclaw.json, or its content.',
    input: 'file' as const,
  },
  bootstrapMaxChars: option.size("A per-file limit to try instead of the config's."),
  bootstrapTotalMaxChars: option.size("A total limit to try instead of the config's."),
  setupCompleted: option.flag(
    'Whether set-up is finished, after which BOOTSTRAP.md does not count.',
  ),
  activeProjects: option.list('The projects whose entries in MEMORY.md and USER.md are sent.'),
};

export type Options = ValuesOf<typeof OPTIONS>;

export const optionsOf = (launch: Launch): Options => valuesOf(OPTIONS, launch);
