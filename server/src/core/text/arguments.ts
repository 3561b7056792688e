import { parseArgs } from 'node:util';

export interface Arguments<Flag extends string> {
  /** Each flag's values, in the order given. */
  readonly values: Readonly<Partial<Record<Flag, readonly string[]>>>;
  /** A last flag that lacks its value. */
  readonly unfinished?: Flag;
}

/** Reads those flags, such as `--model`, each with a value. Other arguments are passed over. */
export function parseArguments<Flag extends string>(
  args: readonly string[],
  flags: readonly Flag[],
  letters: Partial<Record<Flag, string>> = {},
): Arguments<Flag> {
  const options = Object.fromEntries(
    flags.map((flag) => {
      const short = letters[flag];
      return [flag.slice(2), { type: 'string' as const, ...(short && { short }) }];
    }),
  );
  const values: Partial<Record<Flag, string[]>> = {};
  for (const token of parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    const flag = flags.find((each) => each === `--${token.name}`);
    if (!flag) continue;
    if (token.value === undefined) return { values, unfinished: flag };
    (values[flag] ??= []).push(token.value);
  }
  return { values };
}
