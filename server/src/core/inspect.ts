import { discoverWithCapture } from './captures';
import type { CaptureStatus } from './captures/model';
import { mergeChoices, without, type Choices } from './choices';
import type { Target } from './detect';
import type { Finding } from './finding';
import { WORKING_FOLDER_OPTION, type Discovery } from './harness';
import type { History } from './history';
import type { Host } from './host';
import {
  captureOf,
  foreignOptions,
  launchOf,
  sessionOf,
  withValidChoices,
  type Request,
} from './launch';
import type { Assembly, SessionKind } from './model';
import { readProjectFile, type ProjectFile } from './project-file';
import { runRules } from './rules';
import { listOf } from './text/wording';

/** A workspace's prompt, with all that went into it. Every view is drawn from one of these. */
export interface Subject extends Target {
  readonly host: Host;
  readonly request: Request;
  readonly project: ProjectFile;
  readonly choices: Choices;
  readonly session: SessionKind;
  readonly discovery: Discovery;
  readonly assembly: Assembly;
  /** Absent until it has been read, and where it is not wanted. */
  readonly history?: History;
  readonly capture: CaptureStatus;
  /** The same discovery on other files, the project file too, for asking what an edit would do. */
  rediscover(host: Host): Discovery;
}

export interface Inspection extends Subject {
  readonly findings: readonly Finding[];
}

const withoutAgent = (choices: Choices): Choices =>
  without(without(choices, ['agent']), ['options', 'agent']);

const withoutLaunch = (choices: Choices): Choices =>
  [['harness'], ['session'], ['capture'], ['options', 'session'], ['options', 'version']].reduce(
    without,
    choices,
  );

const startingIn = (request: Request, folder: string): Request => ({
  ...request,
  choices: mergeChoices(request.choices, { options: { [WORKING_FOLDER_OPTION]: folder } }),
});

function discover(
  host: Host,
  request: Request,
  { harness, workspace, isFirst, isGuest, startedIn }: Target,
  guessedVersion?: string,
  settled?: CaptureStatus,
): Pick<Subject, 'project' | 'choices' | 'session' | 'discovery' | 'capture' | 'workspace'> {
  let found = readProjectFile(host, startedIn ?? workspace.folder, request.root);
  const isOwn = host.path.dirname(found.path) === workspace.folder;
  if (!isFirst) {
    request = { ...request, choices: withoutAgent(request.choices) };
    if (!isOwn) found = { ...found, choices: withoutAgent(found.choices) };
  }
  if (isGuest) {
    request = { ...request, choices: withoutLaunch(request.choices) };
    found = { ...found, choices: withoutLaunch(found.choices) };
  }
  return withValidChoices(request, found, (project, choices) => {
    const canStart = startedIn !== undefined && WORKING_FOLDER_OPTION in harness.options;
    const asked = canStart ? startingIn(request, startedIn) : request;
    const launch = launchOf(host, harness, asked, project);
    const session = sessionOf(harness, request, project);
    const choice = captureOf(host, request, project);
    const isInherited = !isFirst && (!isOwn || request.choices.capture !== undefined);
    return {
      project,
      choices,
      session,
      ...discoverWithCapture(
        { host, harness, session, choice, isInherited, settled },
        (guess = guessedVersion) =>
          harness.discover(host, workspace, {
            ...launch,
            isExploring: canStart,
            guessedVersion: guess,
          }),
      ),
      workspace: launch.isChosen ? { ...workspace, strength: 'strong' } : workspace,
    };
  });
}

/** Throws `ChoiceError` when one of the request's own choices cannot be honoured. */
export function inspect(
  host: Host,
  request: Request,
  target: Target,
  guessedVersion?: string,
  history?: History,
): Inspection {
  const found = discover(host, request, target, guessedVersion);
  const { discovery, session, choices } = found;
  const assembly = discovery.assemble(session);
  const foreign = foreignOptions(target.harness, choices);
  const unused = `Options of another harness are not used: ${listOf(foreign)}.`;
  const subject: Subject = {
    ...target,
    ...found,
    host,
    request,
    history,
    assembly:
      foreign.length > 0 ? { ...assembly, caveats: [...assembly.caveats, unused] } : assembly,
    rediscover: (other) =>
      discover(other, request, target, discovery.release.version, found.capture).discovery,
  };
  return { ...subject, findings: runRules(subject) };
}

export function withHistory(inspection: Inspection, history: History): Inspection {
  const subject = { ...inspection, history };
  return { ...subject, findings: runRules(subject) };
}
