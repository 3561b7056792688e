import * as v from 'valibot';
import { CHOICES_SCHEMA, mergeChoices, type Choices } from './choices';
import { mayFollow, NOT_FOLLOWED, resolveUserPath } from './files/paths';
import { ChoiceError, type Harness, type Launch } from './harness';
import { HARNESSES } from './harnesses';
import type { Host } from './host';
import type { SessionKind } from './model';
import { rejectChoice, type ProjectFile } from './project-file';

/** A folder that the user opened, with the choices that beat its project file. */
export interface Request {
  readonly root: string;
  readonly choices: Choices;
  /** What relative paths in those choices start from, if not `root`. */
  readonly workingFolder?: string;
}

/** Launch options of every harness, which also have a flag and a key of their own. */
const COMMON_OPTIONS: Harness['options'] = {
  version: v.string('a string'),
  agent: CHOICES_SCHEMA.entries.agent,
  session: CHOICES_SCHEMA.entries.session,
};

/** The harness that the choices name, if they name one. */
export function chosenHarness({ harness: choice }: Choices): Harness | undefined {
  if (choice === undefined) return undefined;
  const [id] = choice.split('@');
  const harness = HARNESSES.find((known) => known.id === id?.toLowerCase());
  if (harness) return harness;
  const known = HARNESSES.map((each) => each.id).join(', ');
  throw new ChoiceError(['harness'], `There is no harness "${id}". The harnesses are: ${known}.`);
}

function checkOptions(harness: Harness, options: Launch['options']): void {
  const schemas = new Map(Object.entries({ ...COMMON_OPTIONS, ...harness.options }));
  for (const [name, value] of Object.entries(options)) {
    const schema = schemas.get(name);
    if (!schema) {
      const known = [...schemas.keys()].join(', ');
      const message = `${harness.name} has no option "${name}". The options are: ${known}.`;
      throw new ChoiceError(['options', name], message);
    }
    const [issue] = v.safeParse(schema, value).issues ?? [];
    if (issue)
      throw new ChoiceError(['options', name], `The option ${name} must be ${issue.message}.`);
  }
}

function versionIn(harness: Harness, choices: Choices): string | undefined {
  const [id, pinned] = choices.harness?.split('@') ?? [];
  const isPinned = pinned !== undefined && id?.toLowerCase() === harness.id;
  const version = isPinned ? pinned : (choices.options?.version as string | undefined);
  if (version === undefined || harness.versionPattern.test(version)) return version;
  const message = `"${version}" is not a release of ${harness.name}. One looks like ${harness.releases[0]}.`;
  throw new ChoiceError(isPinned ? ['harness'] : ['options', 'version'], message);
}

const sessionIn = ({ session, options }: Choices): SessionKind | undefined =>
  session ?? (options?.session as SessionKind | undefined);

const agentIn = ({ agent, options }: Choices): string | undefined =>
  agent ?? (options?.agent as string | undefined);

export function launchOf(
  host: Host,
  harness: Harness,
  request: Request,
  project: ProjectFile,
): Launch & { readonly session: SessionKind } {
  const { root, choices, workingFolder = root } = request;
  const options = { ...project.choices.options, ...choices.options };
  checkOptions(harness, options);
  return {
    root,
    version: versionIn(harness, choices) ?? versionIn(harness, project.choices),
    agent: agentIn(choices) ?? agentIn(project.choices),
    session: sessionIn(choices) ?? sessionIn(project.choices) ?? 'main',
    options,
    resolveOption(name, path) {
      if (choices.options?.[name] !== undefined) return resolveUserPath(host, workingFolder, path);
      const resolved = resolveUserPath(host, host.path.dirname(project.path), path);
      if (mayFollow(host, project.path, resolved)) return resolved;
      throw new ChoiceError(['options', name], `The option ${name} is not used: ${NOT_FOLLOWED}.`);
    },
  };
}

/** The keys under which these choices hold the rejected one. */
export function keysOf(error: ChoiceError, choices: Choices): readonly string[] | undefined {
  const has = (keys: readonly string[]): boolean =>
    keys.reduce<unknown>(
      (value, key) => (value as Record<string, unknown> | undefined)?.[key],
      choices,
    ) !== undefined;
  return [error.keys, ['options', ...error.keys]].find(has);
}

/**
 * Runs `attempt`, setting aside each choice of the project file that it rejects.
 * A rejected choice of the request's own is the caller's to report, so that error is thrown.
 */
export function withValidChoices<Result>(
  request: Request,
  project: ProjectFile,
  attempt: (project: ProjectFile, choices: Choices) => Result,
): Result {
  try {
    return attempt(project, mergeChoices(project.choices, request.choices));
  } catch (error) {
    if (!(error instanceof ChoiceError)) throw error;
    const keys = keysOf(error, project.choices);
    if (!keys) throw error;
    // If the request holds the same key and is the one at fault, the next attempt throws again.
    return withValidChoices(
      request,
      rejectChoice(project, new ChoiceError(keys, error.message)),
      attempt,
    );
  }
}
