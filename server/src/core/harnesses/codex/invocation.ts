import { isFolder, mayFollow, NOT_FOLLOWED } from '../../files/paths';
import { ChoiceError, WORKING_FOLDER_OPTION, type Launch } from '../../harness';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { parseArguments } from '../../text/arguments';
import { codexHomeOf } from './locations';
import { optionsOf } from './options';

/** The flags that shape the prompt. Others are passed over. */
const LETTERS = { '--cd': 'C', '--config': 'c', '--model': 'm', '--profile': 'p' };
const FLAGS = ['--cd', '--config', '--model', '--profile'] as const;

/** How Codex is started. */
export interface Invocation {
  readonly cwd: string;
  readonly codexHome: string;
  readonly profile?: string;
  /** Each as `key=value`, weakest first. */
  readonly overrides: readonly string[];
  /** Where the arguments are written. */
  readonly origin: Location;
}

const badArguments = (fault: string): ChoiceError =>
  new ChoiceError(['options', 'args'], `The option args is not used: ${fault}.`);

export function userFolderOf(host: Host, cwd: string, launch: Launch): string {
  const given = optionsOf(launch).env?.CODEX_HOME;
  return given ? launch.resolveOption('env', given) : codexHomeOf(host, cwd);
}

export function invocationOf(host: Host, folder: string, launch: Launch): Invocation {
  const { cwd: given, args = [] } = optionsOf(launch);
  const { values, unfinished } = parseArguments(args, FLAGS, LETTERS);
  if (unfinished) throw badArguments(`${unfinished} needs a value`);
  const config = values['--config'] ?? [];
  const [cd, , model, profile] = FLAGS.map((flag) => values[flag]?.at(-1));
  const { path, span } = launch.locateOption('args');

  const start = given === undefined ? folder : launch.resolveOption(WORKING_FOLDER_OPTION, given);
  if (given !== undefined && !isFolder(host, start)) {
    const message = `The option ${WORKING_FOLDER_OPTION} names ${start}, which is not a folder.`;
    throw new ChoiceError(['options', WORKING_FOLDER_OPTION], message);
  }
  const cwd = host.path.resolve(start, cd ?? '');
  if (cd !== undefined && !mayFollow(host, path, cwd)) throw badArguments(NOT_FOLLOWED);
  if (cd !== undefined && !isFolder(host, cwd)) throw badArguments(`${cwd} is not a folder`);
  if (/[\\/]/.test(profile ?? '')) throw badArguments('--profile takes a name, not a path');
  if (config.some((each) => !each.includes('='))) throw badArguments('--config takes key=value');
  return {
    cwd,
    codexHome: userFolderOf(host, start, launch),
    profile,
    overrides: model === undefined ? config : [...config, `model=${JSON.stringify(model)}`],
    origin: { path, span },
  };
}
