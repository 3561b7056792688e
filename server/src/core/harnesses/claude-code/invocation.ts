import { isFolder, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import { given, settingsFrom, type Given, type TextOrFile } from '../../given';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION, type Launch } from '../../harness';
import type { Host } from '../../host';
import { valuesOf } from '../../options';
import { parseArguments } from '../../text/arguments';
import { userRootOf } from './locations';
import { OPTIONS } from './options';

const SOURCES = ['user', 'project', 'local'] as const;
export type Source = (typeof SOURCES)[number];

/** The flags that shape the prompt and take a value. */
const FLAGS = [
  '--add-dir',
  '--append-system-prompt',
  '--append-system-prompt-file',
  '--model',
  '--setting-sources',
  '--settings',
  '--system-prompt',
  '--system-prompt-file',
] as const;

/** How Claude Code is started, and what the agent then reads. */
export interface Invocation {
  readonly cwd: string;
  readonly userRoot: string;
  readonly sources: readonly Source[];
  /** Only those whose instructions are read. */
  readonly addedFolders: readonly string[];
  readonly model?: string;
  readonly settings?: Given<TextOrFile>;
  readonly replacement?: Given<TextOrFile>;
  readonly appended?: Given<TextOrFile>;
  /** The flag or variable that turns off instruction files and auto-memory. */
  readonly disabledBy?: string;
  readonly isBare: boolean;
  readonly movesMemorySection: boolean;
  readonly reads: readonly string[];
  readonly listing: Readonly<Record<string, readonly string[]>>;
  readonly findings: readonly Finding[];
}

const isSource = (name: string): name is Source => SOURCES.some((source) => source === name);

export const isSet = ({ env }: Host, name: string): boolean =>
  /^(?:1|true|yes|on)$/i.test(env[name]?.trim() ?? '');

export function invocationOf(host: Host, folder: string, launch: Launch): Invocation {
  const options = valuesOf(OPTIONS, launch);
  const { args = [], reads = [], listing = {} } = options;
  const findings: Finding[] = [];
  const reject = (option: string, message: string): void =>
    void findings.push(invalidConfig(launch.locateOption(option), message));

  const named = options[WORKING_FOLDER_OPTION];
  const cwd = named === undefined ? folder : launch.resolveOption(WORKING_FOLDER_OPTION, named);
  if (named !== undefined && !isFolder(host, cwd))
    reject(WORKING_FOLDER_OPTION, `The option cwd names ${cwd}, which is not a folder.`);

  const { values, unfinished } = parseArguments(args, FLAGS);
  if (unfinished) reject('args', `${unfinished} needs a value.`);
  const last = (flag: (typeof FLAGS)[number]): string | undefined => values[flag]?.at(-1);
  // A flag's path starts from the working folder. The launch still decides if it may be followed.
  const resolveFlag = (path: string): string =>
    launch.resolveOption('args', resolveUserPath(host, cwd, path));

  function textOrFile(flag: '--system-prompt' | '--append-system-prompt'): TextOrFile | undefined {
    const [text, path] = [last(flag), last(`${flag}-file`)];
    if (path !== undefined) return { path: resolveFlag(path) };
    return text === undefined ? undefined : { text };
  }

  const sources = (last('--setting-sources') ?? SOURCES.join()).split(/[\s,]+/).filter(Boolean);
  if (!sources.every(isSource))
    reject('args', '--setting-sources takes user, project and local, with commas between.');

  const readsAdded = isSet(host, 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD');
  const activeFile = options[ACTIVE_FILE_OPTION];
  return {
    cwd,
    userRoot: userRootOf(host, cwd),
    sources: sources.filter(isSource),
    addedFolders: (readsAdded && values['--add-dir']?.map(resolveFlag)) || [],
    model: last('--model') || host.env.ANTHROPIC_MODEL || undefined,
    settings: given(launch, 'args', settingsFrom(last('--settings'), resolveFlag)),
    replacement: given(launch, 'args', textOrFile('--system-prompt')),
    appended: given(launch, 'args', textOrFile('--append-system-prompt')),
    disabledBy:
      ['--bare', '--safe-mode'].find((flag) => args.includes(flag)) ??
      ['CLAUDE_CODE_DISABLE_CLAUDE_MDS'].find((name) => isSet(host, name)),
    isBare: args.includes('--bare'),
    movesMemorySection: args.includes('--exclude-dynamic-system-prompt-sections'),
    reads: [
      ...reads.map((path) => launch.resolveOption('reads', path)),
      ...(activeFile ? [launch.resolveOption(ACTIVE_FILE_OPTION, activeFile)] : []),
    ],
    listing,
    findings,
  };
}
