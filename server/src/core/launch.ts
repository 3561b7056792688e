import * as v from 'valibot';
import { CAPTURE_AUTO, CAPTURE_OFF } from './captures/model';
import { CHOICES_SCHEMA, mergeChoices, type Choices } from './choices';
import { mayFollow, NOT_FOLLOWED, resolveUserPath } from './files/paths';
import { ChoiceError, type Harness, type Launch } from './harness';
import { HARNESSES } from './harnesses';
import type { Host } from './host';
import type { SessionKind } from './model';
import { rejectChoice, type ProjectFile } from './project-file';
import { nodeAt } from './text/json';
import { FILE_START } from './text/spans';

/** A folder that the user opened, with the choices that beat its project file. */
export interface Request {
  readonly root: string;
  readonly choices: Choices;
  /** What relative paths in those choices start from, if not `root`. */
  readonly workingFolder?: string;
}

/** Launch options of every harness, which also have a flag and a key of their own. */
const COMMON_OPTIONS = new Map<string, v.GenericSchema>([
  ['version', v.string('a string')],
  ['agent', CHOICES_SCHEMA.entries.agent],
  ['session', CHOICES_SCHEMA.entries.session],
]);

/** The harness that the choices name, if they name one. */
export function chosenHarness({ harness: choice }: Choices): Harness | undefined {
  if (choice === undefined) return undefined;
  const [id] = choice.split('@');
  const harness = HARNESSES.find((known) => known.id === id?.toLowerCase());
  if (harness) return harness;
  const known = HARNESSES.map((each) => each.id).join(', ');
  throw new ChoiceError(['harness'], `There is no harness "${id}". The harnesses are: ${known}.`);
}

const schemaOf = ({ options }: Harness, name: string): v.GenericSchema | undefined =>
  Object.hasOwn(options, name) ? options[name]?.schema : COMMON_OPTIONS.get(name);

/** Options that are set for another harness. A folder may serve several, so they are no error. */
export const foreignOptions = (harness: Harness, { options = {} }: Choices): string[] =>
  Object.keys(options).filter((name) => !schemaOf(harness, name));

function checkedOptions(harness: Harness, options: Launch['options']): Launch['options'] {
  for (const [name, value] of Object.entries(options)) {
    const reject = (message: string): ChoiceError => new ChoiceError(['options', name], message);
    const schema = schemaOf(harness, name);
    if (!schema && !HARNESSES.some((other) => schemaOf(other, name))) {
      const known = Object.keys(harness.options).join(', ');
      throw reject(`${harness.name} has no option "${name}". The options are: ${known}.`);
    }
    const [issue] = (schema && v.safeParse(schema, value).issues) ?? [];
    if (issue) throw reject(`The option ${name} must be ${issue.message}.`);
  }
  return Object.fromEntries(Object.entries(options).filter(([name]) => schemaOf(harness, name)));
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

export function sessionOf(
  harness: Harness,
  { choices }: Request,
  project: ProjectFile,
): SessionKind {
  const session = sessionIn(choices) ?? sessionIn(project.choices) ?? 'main';
  if (harness.sessions.includes(session)) return session;
  const message = `${harness.name} has no ${session} session. It has: ${harness.sessions.join(', ')}.`;
  throw new ChoiceError(['session'], message);
}

export function launchOf(
  host: Host,
  harness: Harness,
  request: Request,
  project: ProjectFile,
): Launch {
  const { root, choices, workingFolder = root } = request;
  const isOwn = (name: string): boolean => choices.options?.[name] !== undefined;
  return {
    root,
    isChosen: chosenHarness(mergeChoices(project.choices, choices)) === harness,
    options: checkedOptions(harness, { ...project.choices.options, ...choices.options }),
    version: versionIn(harness, choices) ?? versionIn(harness, project.choices),
    agent: agentIn(choices) ?? agentIn(project.choices),
    resolveOption(name, path) {
      if (isOwn(name)) return resolveUserPath(host, workingFolder, path);
      const resolved = resolveUserPath(host, host.path.dirname(project.path), path);
      if (mayFollow(host, project.path, resolved)) return resolved;
      throw new ChoiceError(['options', name], `The option ${name} is not used: ${NOT_FOLLOWED}.`);
    },
    locateOption(name) {
      const node = isOwn(name) ? undefined : nodeAt(project.root, 'options', name);
      return { path: project.path, span: node?.span ?? FILE_START, isInFile: node !== undefined };
    },
  };
}

/** The chosen capture's absolute path, or the value that turns captures off. */
export function captureOf(host: Host, request: Request, project: ProjectFile): string | undefined {
  const { root, choices, workingFolder = root } = request;
  const chosen = choices.capture ?? project.choices.capture;
  if (chosen === undefined || chosen === CAPTURE_AUTO) return undefined;
  if (chosen === CAPTURE_OFF) return chosen;
  if (choices.capture !== undefined) return resolveUserPath(host, workingFolder, chosen);
  const path = resolveUserPath(host, host.path.dirname(project.path), chosen);
  if (mayFollow(host, project.path, path)) return path;
  throw new ChoiceError(['capture'], `The capture is not used: ${NOT_FOLLOWED}.`);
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
    const rest = rejectChoice(project, new ChoiceError(keys, error.message));
    return withValidChoices(request, rest, attempt);
  }
}
