import { isFolder, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import { given, settingsFrom, type Given, type TextOrFile } from '../../given';
import { ACTIVE_FILE_OPTION, type Launch } from '../../harness';
import type { Host } from '../../host';
import { parseArguments } from '../../text/arguments';
import { homeOf, type Home } from './locations';
import { optionsOf, SOURCES, type Options, type Source } from './options';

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
type Flag = (typeof FLAGS)[number];

/** How Qoder is started, whether through the SDK's options or the CLI's flags. */
export interface Invocation extends Home {
  readonly cwd: string;
  readonly sources: readonly Source[];
  readonly addedFolders: readonly string[];
  readonly settings?: Given<TextOrFile>;
  readonly replacement?: Given<TextOrFile>;
  readonly appended?: Given<string>;
  readonly outputStyle?: Given<string>;
  readonly activeFile?: string;
  readonly findings: readonly Finding[];
}

type PromptText = Pick<Invocation, 'replacement' | 'appended'>;

const isSource = (name: string): name is Source => SOURCES.some((source) => source === name);

const namesIn = (list: string): string[] => list.split(/[\s,]+/).filter(Boolean);

function promptFromOption(launch: Launch, form: NonNullable<Options['systemPrompt']>): PromptText {
  if (typeof form === 'string')
    return { replacement: given(launch, 'systemPrompt', { text: form }) };
  if (form.type === 'preset') return { appended: given(launch, 'systemPrompt', form.append) };
  const path = launch.resolveOption('systemPrompt', form.path);
  return { replacement: given(launch, 'systemPrompt', { path }) };
}

/** An option beats the flag of the same meaning. */
export function invocationOf(host: Host, folder: string, launch: Launch): Invocation {
  const options = optionsOf(launch);
  const findings: Finding[] = [];
  const reject = (option: keyof Options, message: string): void =>
    void findings.push(invalidConfig(launch.locateOption(option), message));

  const cwd = options.cwd === undefined ? folder : launch.resolveOption('cwd', options.cwd);
  if (options.cwd !== undefined && !isFolder(host, cwd))
    reject('cwd', `The option cwd names ${cwd}, which is not a folder.`);

  const { values, unfinished } = parseArguments(options.args ?? [], FLAGS);
  if (unfinished) reject('args', `${unfinished} needs a value.`);
  const last = (flag: Flag): string | undefined => values[flag]?.at(-1);
  // A flag's path starts from the working folder. The launch still decides if it may be followed.
  const resolveFlag = (path: string): string =>
    launch.resolveOption('args', resolveUserPath(host, cwd, path));

  const sourceNames = namesIn(last('--setting-sources') ?? SOURCES.join());
  if (!sourceNames.every(isSource))
    reject('args', '--setting-sources takes user, project and local, with commas between.');

  const addedFolders = values['--add-dir']?.map(resolveFlag) ?? [];
  for (const added of addedFolders) {
    if (!isFolder(host, added)) reject('args', `--add-dir names ${added}, which is not a folder.`);
  }

  const [configDir, text] = [last('--config-dir'), last('--system-prompt')];
  const prompt =
    options.systemPrompt === undefined ? {} : promptFromOption(launch, options.systemPrompt);
  const resolveSettings = (path: string): string => launch.resolveOption('settings', path);
  const activeFile = options[ACTIVE_FILE_OPTION];
  return {
    ...homeOf(host, folder),
    ...(configDir ? { userRoot: resolveFlag(configDir) } : {}),
    cwd,
    sources: options.settingSources ?? sourceNames.filter(isSource),
    addedFolders,
    settings:
      given(launch, 'settings', settingsFrom(options.settings, resolveSettings)) ??
      given(launch, 'args', settingsFrom(last('--settings'), resolveFlag)),
    replacement:
      options.systemPrompt === undefined && text !== undefined
        ? given(launch, 'args', { text })
        : prompt.replacement,
    appended: prompt.appended ?? given(launch, 'args', last('--append-system-prompt')),
    outputStyle:
      given(launch, 'outputStyle', options.outputStyle) ??
      given(launch, 'args', last('--output-style')),
    activeFile: activeFile && launch.resolveOption(ACTIVE_FILE_OPTION, activeFile),
    findings,
  };
}
