export interface Arguments<Flag extends string> {
  /** Each flag's values, in the order given. */
  readonly values: Readonly<Partial<Record<Flag, readonly string[]>>>;
  /** A last flag that lacks its value. */
  readonly unfinished?: Flag;
}

/** Reads `--flag value` and `--flag=value`, up to any `--`. Other arguments are passed over. */
export function parseArguments<Flag extends string>(
  args: readonly string[],
  flags: readonly Flag[],
): Arguments<Flag> {
  const values: Partial<Record<Flag, string[]>> = {};
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] as string;
    if (argument === '--') break;
    const flag = flags.find((each) => argument === each || argument.startsWith(`${each}=`));
    if (!flag) continue;
    const value = argument === flag ? args[++index] : argument.slice(flag.length + 1);
    if (value === undefined) return { values, unfinished: flag };
    (values[flag] ??= []).push(value);
  }
  return { values };
}
