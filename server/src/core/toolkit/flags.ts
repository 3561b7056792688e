// Reads a harness's own command line.
import { parseArgs } from 'node:util';
import { resolveUserPath } from '../base/files/paths';
import { invalidConfig } from '../model/finding';
import type { Launch } from '../contract/launch';
import type { DiscoveryContext } from './context';
import { locatedIn, settingsFrom, type Located, type TextOrFile } from './located';
import { SETTING_SOURCES, type SettingSource } from './settings';

interface Arguments<Flag extends string> {
  /** Each flag's values, in the order written. */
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

/** Those that Claude Code has, and the harnesses that follow its command line. */
const COMMON_FLAGS = [
  '--add-dir',
  '--append-system-prompt',
  '--setting-sources',
  '--settings',
  '--system-prompt',
] as const;

/** Paths are resolved only when they are asked for, as an untrusted one then throws. */
interface LaunchFlags<Flag extends string> {
  readonly sources: readonly SettingSource[];
  /** The last value wins. */
  readonly value: (flag: Flag | (typeof COMMON_FLAGS)[number]) => string | undefined;
  readonly resolve: (path: string) => string;
  readonly addedFolders: () => string[];
  readonly settings: () => Located<TextOrFile> | undefined;
  /** Reports a fault of the arguments. */
  readonly reject: (message: string) => void;
}

/** Reads the common flags and the harness's own from `args`, which is the option of that name. */
export function readFlags<Flag extends string>(
  { host, cwd, findings }: DiscoveryContext,
  launch: Launch,
  args: readonly string[],
  ownFlags: readonly Flag[],
): LaunchFlags<Flag> {
  const reject = (message: string): void =>
    void findings.push(invalidConfig(launch.locateOption('args'), message));
  const { values, unfinished } = parseArguments(args, [...COMMON_FLAGS, ...ownFlags]);
  if (unfinished) reject(`${unfinished} needs a value.`);
  const value: LaunchFlags<Flag>['value'] = (flag) => values[flag]?.at(-1);
  // A flag's path starts from the working folder. The launch still decides if it may be followed.
  const resolve = (path: string): string =>
    launch.resolveOption('args', resolveUserPath(host, cwd, path));

  const names = value('--setting-sources')?.match(/[^\s,]+/g) ?? [];
  const sources = names.flatMap((name) => SETTING_SOURCES.find((source) => source === name) ?? []);
  if (sources.length < names.length)
    reject('--setting-sources takes user, project and local, with commas between.');
  return {
    sources: values['--setting-sources'] ? sources : SETTING_SOURCES,
    value,
    resolve,
    addedFolders: () => values['--add-dir']?.map(resolve) ?? [],
    settings: () => locatedIn(launch, 'args', settingsFrom(value('--settings'), resolve)),
    reject,
  };
}
