/** The flags that shape the prompt. Each takes one value. */
const FLAGS = [
  '--add-dir',
  '--append-system-prompt',
  '--config-dir',
  '--output-style',
  '--setting-sources',
  '--settings',
  '--system-prompt',
] as const;
export type Flag = (typeof FLAGS)[number];

export interface Arguments {
  /** Each flag's values, in the order given. */
  readonly values: Readonly<Partial<Record<Flag, readonly string[]>>>;
  /** A last flag that lacks its value. */
  readonly unfinished?: Flag;
}

/** Reads `--flag value` and `--flag=value`, up to any `--`. Other arguments are passed over. */
export function parseArguments(args: readonly string[]): Arguments {
  const values: Partial<Record<Flag, string[]>> = {};
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] as string;
    if (argument === '--') break;
    const flag = FLAGS.find((each) => argument === each || argument.startsWith(`${each}=`));
    if (!flag) continue;
    const value = argument === flag ? args[++index] : argument.slice(flag.length + 1);
    if (value === undefined) return { values, unfinished: flag };
    (values[flag] ??= []).push(value);
  }
  return { values };
}
