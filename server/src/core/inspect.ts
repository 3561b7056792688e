import { without, type Choices } from './choices';
import type { Finding } from './finding';
import type { Discovery, Harness, Workspace } from './harness';
import { HARNESSES } from './harnesses';
import type { Host } from './host';
import { chosenHarness, launchOf, withValidChoices, type Request } from './launch';
import type { Assembly, SessionKind } from './model';
import { readProjectFile, type ProjectFile } from './project-file';
import { runRules } from './rules';

/** One workspace under one harness. */
export interface Target {
  readonly harness: Harness;
  readonly workspace: Workspace;
  /** Only the first workspace found follows the choice of agent; the others have their own. */
  readonly isFirst: boolean;
}

/** A workspace's prompt, with all that went into it. Every view is drawn from one of these. */
export interface Subject extends Target {
  readonly host: Host;
  readonly project: ProjectFile;
  readonly choices: Choices;
  readonly session: SessionKind;
  readonly discovery: Discovery;
  readonly assembly: Assembly;
  /** The same discovery on other files, for asking what an edit would do. */
  rediscover(host: Host): Discovery;
}

export interface Inspection extends Subject {
  readonly findings: readonly Finding[];
}

/** The workspaces in the opened folder, the one to show first. */
export function findTargets(host: Host, request: Request): Target[] {
  const { root } = request;
  return withValidChoices(request, readProjectFile(host, root, root), (project, choices) => {
    const chosen = chosenHarness(choices);
    const found = (chosen ? [chosen] : HARNESSES).map((harness) => ({
      harness,
      workspaces: harness.findWorkspaces(host, launchOf(host, harness, request, project)),
    }));
    const best =
      found.find(({ workspaces }) => workspaces.some(({ isAssumed }) => !isAssumed)) ??
      found.find(({ workspaces }) => workspaces.length > 0);
    if (!chosen) {
      return (
        best?.workspaces.map((workspace, index) => ({
          harness: best.harness,
          workspace,
          isFirst: index === 0,
        })) ?? []
      );
    }
    const folders = best?.workspaces.map(({ folder }) => folder) ?? [root];
    return folders.map((folder, index) => ({
      harness: chosen,
      workspace: { folder, evidence: 'chosen by you', isAssumed: false },
      isFirst: index === 0,
    }));
  });
}

const withoutAgent = (choices: Choices): Choices =>
  without(without(choices, ['agent']), ['options', 'agent']);

/** Throws `ChoiceError` when one of the request's own choices cannot be honoured. */
export function inspect(
  host: Host,
  request: Request,
  target: Target,
  guessedVersion?: string,
): Inspection {
  const { harness, workspace, isFirst } = target;
  let found = readProjectFile(host, workspace.folder, request.root);
  if (!isFirst) {
    request = { ...request, choices: withoutAgent(request.choices) };
    const isOwn = host.path.dirname(found.path) === workspace.folder;
    if (!isOwn) found = { ...found, choices: withoutAgent(found.choices) };
  }

  const subject = withValidChoices(request, found, (project, choices): Subject => {
    const isChosen = chosenHarness(choices) === harness;
    const launch = { ...launchOf(host, harness, request, project), guessedVersion };
    const discovery = harness.discover(host, workspace, launch);
    const sameRelease = { ...launch, guessedVersion: discovery.release.version };
    return {
      harness,
      workspace: isChosen ? { ...workspace, isAssumed: false } : workspace,
      isFirst,
      host,
      project,
      choices,
      session: launch.session,
      discovery,
      assembly: discovery.assemble(launch.session),
      rediscover: (other) => harness.discover(other, workspace, sameRelease),
    };
  });
  return { ...subject, findings: runRules(subject) };
}
