import { subfoldersOf } from './files/subfolders';
import { ChoiceError, STRENGTHS, type Harness, type Workspace } from './harness';
import { HARNESSES } from './harnesses';
import type { Host } from './host';
import { chosenHarness, launchOf, withValidChoices, type Request } from './launch';
import { readProjectFile, type ProjectFile } from './project-file';

/** One workspace under one harness. */
export interface Target {
  readonly harness: Harness;
  readonly workspace: Workspace;
  /** Only the first workspace found follows the choice of agent; the others have their own. */
  readonly isFirst: boolean;
}

export interface Candidate {
  readonly harness: Harness;
  readonly workspaces: readonly [Workspace, ...Workspace[]];
}

/** One harness's objection to a choice must not stop another from being found. */
function workspacesOf(
  host: Host,
  harness: Harness,
  request: Request,
  project: ProjectFile,
): Workspace[] {
  const attempt = (asked: Request, file: ProjectFile): Workspace[] =>
    harness.findWorkspaces(host, { ...launchOf(host, harness, asked, file), isChosen: false });
  try {
    return attempt(request, project);
  } catch (error) {
    if (!(error instanceof ChoiceError)) throw error;
    return attempt({ ...request, choices: {} }, { ...project, choices: {} });
  }
}

/** The subfolders that would surely be this harness's workspaces, were they opened. */
function workspacesBelow(host: Host, harness: Harness, request: Request): Workspace[] {
  const isHint = (name: string): boolean =>
    harness.isInstructionFile(name) || name === `.${harness.id}`;
  const sureAt = (root: string): Workspace[] =>
    host.files.list(root).some(({ name }) => isHint(name))
      ? workspacesOf(host, harness, { ...request, root }, readProjectFile(host, root, root)).filter(
          ({ folder, strength }) => folder === root && strength === 'strong',
        )
      : [];
  const isFinal = (folder: string): boolean => sureAt(folder).length > 0;
  return subfoldersOf(host, request.root, { isFinal }).flatMap(sureAt);
}

/** The harnesses that the opened folder, or else its subfolders, show signs of, the likeliest first. */
export function detectHarnesses(host: Host, request: Request): Candidate[] {
  const { root } = request;
  const project = readProjectFile(host, root, root);
  const rank = ({ workspaces: [{ strength, folder }] }: Candidate): number =>
    2 * STRENGTHS.indexOf(strength) + Number(folder !== root);
  const candidates = (find: (harness: Harness) => Workspace[]): Candidate[] =>
    HARNESSES.flatMap((harness): Candidate[] => {
      const [first, ...others] = find(harness);
      return first ? [{ harness, workspaces: [first, ...others] }] : [];
    }).sort((a, b) => rank(a) - rank(b));
  const found = candidates((harness) => workspacesOf(host, harness, request, project));
  return found.length > 0
    ? found
    : candidates((harness) => workspacesBelow(host, harness, request));
}

/** The workspaces in the opened folder, the one to show first. */
export function findTargets(host: Host, request: Request): Target[] {
  const { root } = request;
  return withValidChoices(request, readProjectFile(host, root, root), (project, choices) => {
    const chosen = chosenHarness(choices);
    const detected = chosen ? undefined : detectHarnesses(host, request)[0];
    const harness = chosen ?? detected?.harness;
    if (!harness) return [];
    const found = harness.findWorkspaces(host, launchOf(host, harness, request, project));
    const byChoice = (folder: string): Workspace => ({
      folder,
      evidence: 'chosen by you',
      strength: 'strong',
    });
    const fallback = detected?.workspaces ?? [byChoice(root)];
    const workspaces = (found.length > 0 ? found : fallback).map((workspace) =>
      chosen ? byChoice(workspace.folder) : workspace,
    );
    return workspaces.map((workspace, index) => ({ harness, workspace, isFirst: index === 0 }));
  });
}
