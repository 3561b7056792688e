import { displayPath, gitRootOf } from './files/paths';
import { projectFolders } from './files/project-folders';
import { subfoldersOf } from './files/subfolders';
import { ChoiceError, STRENGTHS, type Harness, type Workspace } from './harness';
import { HARNESSES } from './harnesses';
import type { Host } from './host';
import { chosenHarness, launchOf, withValidChoices, type Request } from './launch';
import { ignoresFolder, readProjectFile, type ProjectFile } from './project-file';

/** One workspace under one harness. */
export interface Target {
  readonly harness: Harness;
  readonly workspace: Workspace;
  /** Only the first workspace found follows the choice of agent; the others have their own. */
  readonly isFirst: boolean;
  /** True beside the active harness, whose session, release and capture do not carry over. */
  readonly isGuest?: boolean;
  /** The folder that it is started in, if not the workspace's, unless the user pins one. */
  readonly startedIn?: string;
  /** The other harnesses that the folder shows sure signs of. */
  readonly rivals?: readonly Harness[];
}

export interface Candidate {
  readonly harness: Harness;
  readonly workspaces: readonly [Workspace, ...Workspace[]];
}

/** Whether the sign is in the project itself. */
export const isEvident = ({ strength }: Workspace): boolean =>
  strength === 'strong' || strength === 'fair';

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
    harness.isInstructionFile(name) || name === `.${harness.id}` || !!harness.signs?.includes(name);
  const sureAt = (root: string): Workspace[] =>
    host.files.list(root).some(({ name }) => isHint(name))
      ? workspacesOf(host, harness, { ...request, root }, readProjectFile(host, root, root)).filter(
          ({ folder, strength }) => folder === root && strength === 'strong',
        )
      : [];
  const isFinal = (folder: string): boolean => sureAt(folder).length > 0;
  return subfoldersOf(host, request.root, { isFinal }).flatMap(sureAt);
}

/** The first entry with such a name in those folders, as the user would write it. */
function firstAmong(
  host: Host,
  root: string,
  folders: readonly string[],
  isWanted: (name: string) => boolean,
): string | undefined {
  for (const folder of folders) {
    const item = host.files.list(folder).find(({ name }) => isWanted(name));
    if (item) return displayPath(host, root, host.path.join(folder, item.name));
  }
  return undefined;
}

/**
 * The harnesses that the opened folder, or else its subfolders, show signs of, the likeliest first.
 * `below` are the subfolders in which to look for a coding agent, if not just the nearest.
 */
export function detectHarnesses(
  host: Host,
  request: Request,
  below?: readonly string[],
): Candidate[] {
  const { root } = request;
  const project = readProjectFile(host, root, root);
  const rank = ({ workspaces: [{ strength, folder }] }: Candidate): number =>
    2 * STRENGTHS.indexOf(strength) + Number(folder !== root);
  const candidates = (find: (harness: Harness) => Workspace[]): Candidate[] =>
    HARNESSES.flatMap((harness): Candidate[] => {
      const [first, ...others] = find(harness);
      return first ? [{ harness, workspaces: [first, ...others] }] : [];
    }).sort((a, b) => rank(a) - rank(b));
  // A coding agent that one part of a repository is set up for can be started anywhere in it.
  const folders = (gitRootOf(host, root) ? (below ?? projectFolders(host, root)) : []).filter(
    (folder) => !ignoresFolder(host, project, folder),
  );
  function bySigns(harness: Harness): Workspace[] {
    const { signs } = harness;
    const here = workspacesOf(host, harness, request, project);
    if (!signs || here.some(isEvident)) return here;
    const sign = firstAmong(host, root, folders, (name) => signs.includes(name));
    return sign ? [{ folder: root, evidence: `found ${sign}`, strength: 'fair' }] : here;
  }
  function byAssumption(harness: Harness): Workspace[] {
    const file =
      harness.signs && firstAmong(host, root, folders, (name) => harness.isInstructionFile(name));
    return file ? [{ folder: root, evidence: `assumed from ${file}`, strength: 'assumed' }] : [];
  }
  for (const find of [
    bySigns,
    (harness: Harness) => workspacesBelow(host, harness, request),
    byAssumption,
  ]) {
    const found = candidates(find);
    if (found.length > 0) return found;
  }
  return [];
}

/** The workspaces in the opened folder under the active harness, the one to show first. */
export function findTargets(host: Host, request: Request, below?: readonly string[]): Target[] {
  const { root } = request;
  return withValidChoices(request, readProjectFile(host, root, root), (project, choices) => {
    const chosen = chosenHarness(choices);
    const [detected, ...others] = chosen ? [] : detectHarnesses(host, request, below);
    const harness = chosen ?? detected?.harness;
    if (!harness) return [];
    const found = harness.findWorkspaces(host, launchOf(host, harness, request, project));
    const byChoice = (folder: string): Workspace => ({
      folder,
      evidence: 'chosen by you',
      strength: 'strong',
    });
    const fallback = detected?.workspaces ?? [byChoice(root)];
    // Detection also knows of the signs in a coding agent's subfolders.
    const workspaces = found.length === 0 || (detected && harness.signs) ? fallback : found;
    const rivals = others.flatMap((each) => (isEvident(each.workspaces[0]) ? each.harness : []));
    return workspaces.map((workspace, index) => ({
      harness,
      workspace: chosen ? byChoice(workspace.folder) : workspace,
      isFirst: index === 0,
      rivals,
    }));
  });
}

/** The same under every other harness, those with signs first. One with none gets the folder. */
export function guestTargets(
  host: Host,
  request: Request,
  active: Harness | undefined,
  below?: readonly string[],
): Target[] {
  const detected = detectHarnesses(host, { ...request, choices: {} }, below);
  const unseen: Workspace = {
    folder: request.root,
    evidence: 'no sign of it',
    strength: 'assumed',
  };
  const rest = HARNESSES.filter((harness) => !detected.some((each) => each.harness === harness));
  return [...detected, ...rest.map((harness) => ({ harness, workspaces: [unseen] }))]
    .filter(({ harness }) => harness !== active)
    .flatMap(({ harness, workspaces }) =>
      workspaces.map((workspace) => ({ harness, workspace, isFirst: false, isGuest: true })),
    );
}
