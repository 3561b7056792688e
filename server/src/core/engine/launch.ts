// Turns a reader's choices into the `Launch` that its harness is handed.
import type { Host } from '../base/files/host';
import { mayFollow, NOT_FOLLOWED, resolveUserPath } from '../base/files/paths';
import { nodeAt } from '../base/syntax/json';
import { FILE_START } from '../base/text/spans';
import type { ProjectFile } from '../config/project-file';
import type { Choice, InspectOptions, Rejection } from '../config/user-config';
import { UserConfigError } from '../config/user-config-error';
import type { Harness } from '../contract/harness';
import type { Launch } from '../contract/launch';
import { chosen, harnessesIn, layersOf } from './choices';

export interface LaunchInputs {
  readonly host: Host;
  readonly options: InspectOptions;
  readonly project: ProjectFile;
  readonly harness: Harness;
}

export function launchOf(
  context: LaunchInputs,
  choices: readonly Choice[],
  agent?: string,
): Launch {
  const { host, options, project, harness } = context;
  const { root, workingFolder = root } = options;
  const inProject = (name: string): Choice | undefined => {
    const choice = chosen(choices, name);
    return choice?.origin === 'project' ? choice : undefined;
  };
  const values = choices
    .filter((choice) => Object.hasOwn(harness.options, choice.name))
    .filter((choice) => chosen(choices, choice.name) === choice);
  const named = layersOf(options, project).map(harnessesIn);
  return {
    root,
    window: options.window,
    isChosen: named.some((each) => each.includes(harness)),
    options: Object.fromEntries(values.map(({ name, value }) => [name, value])),
    version: chosen(choices, 'version')?.value as string | undefined,
    agent: (chosen(choices, 'agent')?.value as string | undefined) ?? agent,
    resolveOption(name, path) {
      if (chosen(choices, name) && !inProject(name)) {
        return resolveUserPath(host, workingFolder, path);
      }
      const resolved = resolveUserPath(host, host.path.dirname(project.path), path);
      if (mayFollow(host, project.path, resolved)) return resolved;
      const what = name === 'capture' ? 'capture' : `option ${name}`;
      throw new UserConfigError(['options', name], `The ${what} is not used: ${NOT_FOLLOWED}.`);
    },
    locateOption(name) {
      const keys = inProject(name)?.keys;
      const node = keys && nodeAt(project.root, ...keys);
      return { path: project.path, span: node?.span ?? FILE_START, isInFile: node !== undefined };
    },
  };
}

export interface Honoured<Result> {
  readonly result: Result;
  readonly choices: readonly Choice[];
  readonly rejections: readonly Rejection[];
}

/**
 * Only a harness can tell that a choice names something that is not there, such as an agent. Its
 * objection becomes a value here, and the next weaker choice takes that one's place.
 */
export function honouring<Result>(
  choices: readonly Choice[],
  run: (choices: readonly Choice[]) => Result,
): Honoured<Result> {
  try {
    return { result: run(choices), choices, rejections: [] };
  } catch (error) {
    const choice = error instanceof UserConfigError && chosen(choices, error.keys.at(-1) ?? '');
    if (!choice) throw error;
    const rest = honouring(
      choices.filter((each) => each !== choice),
      run,
    );
    return { ...rest, rejections: [{ ...choice, message: error.message }, ...rest.rejections] };
  }
}
