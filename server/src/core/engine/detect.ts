// Weighs the evidence for each harness in a folder. A harness grades its own signs; which of them
// count beside each other is decided here.
import type { Host } from '../base/files/host';
import { ancestors, displayPath, gitRootOf, isWithin } from '../base/files/paths';
import { holdsAny, subfoldersOf } from '../base/files/project-folders';
import { ignoresFolder, readProjectFile } from '../config/project-file';
import type { InspectOptions } from '../config/user-config';
import {
  CONFIDENCE_LEVELS,
  isDetected,
  type Harness,
  type Reader,
  type Workspace,
} from '../contract/harness';
import { HARNESSES } from '../harnesses';
import { hasCode, hasManifest } from '../toolkit/code-repository';
import { choicesFor, layersOf } from './choices';
import type { FolderTree } from './folder-tree';
import { honouring, launchOf } from './launch';

export interface DetectedHarness {
  readonly harness: Harness;
  readonly workspaces: readonly [Workspace, ...Workspace[]];
  /** False where the only sign is one that other evidence explains, such as in the home folder. */
  readonly isUsed: boolean;
}

/** Where the harness itself says that it works, given the user's choices. */
export function workspacesOf(
  host: Host,
  options: InspectOptions,
  reader: Pick<Reader, 'harness' | 'harnesses' | 'isView'>,
  isChosen: boolean,
): Workspace[] {
  const { harness } = reader;
  const project = readProjectFile(host, options.root, options.root);
  const { accepted } = choicesFor(reader, layersOf(options, project));
  return honouring(accepted, (choices) => {
    const launch = launchOf({ host, options, project, harness }, choices);
    return harness.findWorkspaces(host, { ...launch, isChosen });
  }).result;
}

/** The first entry with one of these names in those folders, as the user would write it. */
function firstIn(
  host: Host,
  root: string,
  folders: readonly string[],
  names: readonly string[],
  counts: (path: string) => boolean = () => true,
): string | undefined {
  const path = folders
    .flatMap((folder) =>
      names.flatMap((name) => (holdsAny(host, folder, [name]) ? host.path.join(folder, name) : [])),
    )
    .find(counts);
  return path && displayPath(host, root, path);
}

function detectIn(host: Host, options: InspectOptions, tree?: FolderTree): DetectedHarness[] {
  const { root } = options;
  const project = readProjectFile(host, root, root);
  const found = new Map(
    HARNESSES.map((harness) => [
      harness,
      workspacesOf(host, options, { harness, harnesses: [] }, false),
    ]),
  );
  const top = gitRootOf(host, root);
  const upToTop = ancestors(host, root).filter((folder) => isWithin(host, top ?? root, folder));
  const isAssistantHome = [...found].some(
    ([{ isAssistant }, workspaces]) =>
      isAssistant &&
      workspaces.some((each) => each.folder === root && each.confidence === 'strong'),
  );
  const isProject = hasManifest(host, root) || (top !== undefined && !isAssistantHome);
  // What lies below an assistant's home is what it downloaded or works on.
  const below = (names: readonly string[]): string[] =>
    isProject && !isAssistantHome
      ? (tree?.holding(names) ?? []).filter((folder) => !ignoresFolder(host, project, folder))
      : [];

  // A coding agent that one part of a repository is set up for can be started anywhere in it.
  for (const [harness, workspaces] of found) {
    const { signs = [], isSign } = harness;
    if (signs.length === 0 || workspaces.some(isDetected)) continue;
    const sign = firstIn(host, root, below(signs), signs, (path) => isSign?.(host, path) ?? true);
    if (sign) found.set(harness, [{ folder: root, evidence: `found ${sign}`, confidence: 'fair' }]);
  }

  const hasCodingAgent = [...found].some(
    ([{ isAssistant }, workspaces]) => !isAssistant && workspaces.some(isDetected),
  );
  const looksLikeCode = hasCodingAgent || hasCode(host, root) || hasManifest(host, top ?? root);
  const implied = new Set<Harness>();
  for (const [harness, workspaces] of found) {
    const names = harness.impliedBy ?? [];
    if (names.length === 0 || workspaces.some(isDetected)) continue;
    if (!isProject && (isAssistantHome || !looksLikeCode)) continue;
    const file = firstIn(host, root, upToTop, names) ?? firstIn(host, root, below(names), names);
    if (!file) continue;
    implied.add(harness);
    const evidence = `assumed, as this code repository has ${file}`;
    if (workspaces.length === 0)
      found.set(harness, [{ folder: root, evidence, confidence: 'implied' }]);
  }

  // A fork keeps its base's files and folders, and only one of the two runs there.
  const isForked = ({ id }: Harness, { folder }: Workspace): boolean =>
    [...found].some(
      ([{ forkOf }, own]) => forkOf === id && own.some((each) => each.folder === folder),
    );
  // Among code, a page called MEMORY.md is only a page.
  const isCode = looksLikeCode || implied.size > 0;
  const counts = (harness: Harness, { confidence }: Workspace): boolean =>
    !harness.isAssistant ||
    confidence === 'strong' ||
    !(isCode || (top && confidence === 'assumed'));
  const rank = ({
    workspaces: [{ confidence, folder }],
  }: Omit<DetectedHarness, 'isUsed'>): number =>
    2 * CONFIDENCE_LEVELS.indexOf(confidence) + Number(folder !== root);
  return [...found]
    .flatMap(([harness, workspaces]) => {
      const [first, ...others] = workspaces.filter(
        (each) => counts(harness, each) && !isForked(harness, each),
      );
      return first ? [{ harness, workspaces: [first, ...others] as const }] : [];
    })
    .sort((a, b) => rank(a) - rank(b))
    .map((each, index) => ({
      ...each,
      isUsed: index === 0 || isDetected(each.workspaces[0]) || implied.has(each.harness),
    }));
}

/** For a folder of projects: the subfolders that would surely be workspaces, were they opened. */
function detectBelow(host: Host, options: InspectOptions): DetectedHarness[] {
  const isHint = (name: string): boolean =>
    HARNESSES.some(
      ({ id, signs, isInstructionFile }) =>
        isInstructionFile(name) || name === `.${id}` || signs?.includes(name),
    );
  const found = new Map<Harness, [Workspace, ...Workspace[]]>();
  const verdicts = new Map<string, boolean>();
  function visit(root: string): boolean {
    if (verdicts.has(root)) return verdicts.get(root) === true;
    const hasHint = host.files.list(root).some(({ name }) => isHint(name));
    verdicts.set(root, false);
    for (const { harness, workspaces } of hasHint ? detectIn(host, { ...options, root }) : []) {
      for (const own of workspaces) {
        if (own.folder !== root || (own.confidence !== 'strong' && !harness.impliedBy)) continue;
        if (!found.get(harness)?.push(own)) found.set(harness, [own]);
        verdicts.set(root, true);
      }
    }
    return verdicts.get(root) === true;
  }
  subfoldersOf(host, options.root, { isFinal: visit }).forEach(visit);
  return HARNESSES.flatMap((harness) => {
    const workspaces = found.get(harness);
    return workspaces ? { harness, workspaces, isUsed: true } : [];
  });
}

/** The harnesses that the opened folder, or else its subfolders, show signs of, the likeliest first. */
export function detectHarnesses(
  host: Host,
  options: InspectOptions,
  tree: FolderTree,
): DetectedHarness[] {
  const here = detectIn(host, options, tree);
  return here.length > 0 ? here : detectBelow(host, options);
}
