// Which prompts a folder gives. Nothing else decides that: not a host, and not a view.
import { isRead } from '../analysis/fixes/proof';
import type { Host } from '../base/files/host';
import { ancestors, isWithin } from '../base/files/paths';
import { isOffLimits } from '../base/files/project-folders';
import { once } from '../base/memoize';
import { ignoresFolder, readProjectFile } from '../config/project-file';
import type { InspectOptions, Rejection } from '../config/user-config';
import {
  areKin,
  type Discovery,
  type Harness,
  type Reader,
  type ResolvedPrompt,
  type Workspace,
} from '../contract/harness';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../contract/launch';
import { HARNESSES } from '../harnesses';
import type { InputFile } from '../model/assembly';
import { fileAt } from '../model/queries';
import {
  choicesFor,
  choosesView,
  chosen,
  harnessesIn,
  layersOf,
  unknownHarnesses,
} from './choices';
import { detectHarnesses, workspacesOf } from './detect';
import type { FolderTree } from './folder-tree';

/** A folder's readers as they are when started at the top of their workspaces. */
export interface TopReaders {
  /** Those whose findings are reported. */
  readonly checked: readonly Reader[];
  /** Those of them that views show: one harness's, the likeliest first. */
  readonly shown: readonly Reader[];
  /** One or more for each remaining harness, for asking what it would read. */
  readonly unused: () => readonly Reader[];
  /** Names of harnesses that there are not. */
  readonly rejections: readonly Rejection[];
}

export function topReadersOf(host: Host, options: InspectOptions, tree: FolderTree): TopReaders {
  const { root } = options;
  const layers = layersOf(options, readProjectFile(host, root, root));
  const namedIn = (...origins: string[]): Harness[] | undefined =>
    layers
      .filter(({ origin }) => origins.includes(origin))
      .map(harnessesIn)
      .findLast(({ length }) => length > 0);
  const named = namedIn('project', 'flags');
  const detect = once(() => detectHarnesses(host, options, tree));
  const harnesses = named ?? detect().flatMap(({ harness, isUsed }) => (isUsed ? harness : []));

  const detectedAs = (harness: Harness): readonly Workspace[] | undefined =>
    detect().find((each) => each.harness === harness)?.workspaces;
  const readersIn = (harness: Harness, workspaces: readonly Workspace[], isView?: boolean) =>
    workspaces.map((workspace, index): Reader => ({
      harness,
      harnesses,
      workspace,
      isFirst: index === 0,
      isView,
    }));
  function readersOf(harness: Harness, isView?: boolean): Reader[] {
    const isChosen = named !== undefined || !harnesses.includes(harness);
    const own =
      isChosen || isView
        ? workspacesOf(host, options, { harness, harnesses, isView }, isChosen)
        : [];
    if (!isChosen) {
      // Only an assistant's workspace follows the choice of agent.
      const workspaces = harness.isAssistant && own.length > 0 ? own : detectedAs(harness);
      return readersIn(harness, workspaces ?? [], isView);
    }
    const places = own.length > 0 ? own : [{ folder: root }];
    const evidence = { evidence: 'chosen by you', confidence: 'strong' } as const;
    return readersIn(
      harness,
      places.map((place) => ({ ...place, ...evidence })),
      isView,
    );
  }

  // An editor's choices say what to look at. That may add readers, and never takes one away.
  const looked = namedIn('flags') ?? namedIn('editor') ?? [];
  const [active] = [...looked, ...harnesses];
  // A fork and its base are two accounts of one reader, so there the choice replaces the guess.
  const isReplaced = (harness: Harness): boolean =>
    named === undefined && looked.some((each) => areKin(each, harness));
  const checked = [
    ...new Set([...looked, ...harnesses.filter((each) => !isReplaced(each))]),
  ].flatMap((harness) => readersOf(harness));
  const isView =
    active && choosesView(choicesFor({ harness: active, harnesses, isView: true }, layers));
  const views = isView ? readersOf(active, true) : [];

  const unseen: Workspace = { folder: root, evidence: 'no sign of it', confidence: 'assumed' };
  const all = [...checked, ...views];
  const shown = isView ? views : checked.filter(({ harness }) => harness === active);
  return {
    checked: options.userConfig.agent === undefined ? all : shown.slice(0, 1),
    shown,
    unused: () =>
      [...new Set([...detect().map(({ harness }) => harness), ...HARNESSES])]
        .filter((harness) => !all.some((each) => each.harness === harness))
        .flatMap((harness) => readersIn(harness, detectedAs(harness) ?? [unseen])),
    rejections: unknownHarnesses(layers),
  };
}

/** The folder that the harness is started in. */
export const startFolderOf = ({
  discovery,
  workspace,
}: Pick<ResolvedPrompt, 'workspace'> & { discovery: Pick<Discovery, 'chain'> }): string =>
  discovery.chain?.workingFolder ?? workspace.folder;

/** Which file the agent reads is a question about one launch, so that pins the folder too. */
const pinsOf = ({ choices }: ResolvedPrompt) =>
  [WORKING_FOLDER_OPTION, ACTIVE_FILE_OPTION].flatMap(
    (name) =>
      chosen(
        choices.filter(({ origin }) => origin !== 'engine'),
        name,
      ) ?? [],
  );

export const isPinned = (prompt: ResolvedPrompt): boolean => pinsOf(prompt).length > 0;

const hasOwnPrompt = ({ host, workspace, project }: ResolvedPrompt, folder: string): boolean =>
  folder !== workspace.folder &&
  isWithin(host, workspace.folder, folder) &&
  !ignoresFolder(host, project, folder);

/** Another tool's folder of the same name gives no instructions. */
const holdsInstructions = ({ host, harness, discovery }: ResolvedPrompt, folder: string): boolean =>
  host.files
    .list(folder)
    .some(
      ({ name }) =>
        discovery.chain?.names.includes(name) &&
        harness.isSign?.(host, host.path.join(folder, name)) !== false,
    );

/** The folders below its workspace in which a coding agent gets instructions of its own. */
export const workingFoldersOf = (top: ResolvedPrompt, tree: FolderTree): string[] =>
  top.discovery.chain
    ? tree
        .holding(top.discovery.chain.names)
        .filter((folder) => hasOwnPrompt(top, folder) && holdsInstructions(top, folder))
    : [];

/** The same reader in each other working folder. Only a flag narrows them to one. */
export function readersBelow(top: ResolvedPrompt, tree: FolderTree): Reader[] {
  const { reader, workspace, discovery } = top;
  if (!discovery.chain || reader.isView) return [];
  if (pinsOf(top).some(({ origin }) => origin === 'flags')) return [];
  return [workspace.folder, ...workingFoldersOf(top, tree)]
    .filter(
      (folder) => folder !== startFolderOf(top) && (isPinned(top) || folder !== workspace.folder),
    )
    .map((startedIn) => ({ ...reader, startedIn }));
}

/** The same reader in the nearest working folder at or above the path, unless its own is pinned. */
export function readerBeside(top: ResolvedPrompt, path: string): Reader {
  const { host, reader, workspace, discovery } = top;
  const { chain } = discovery;
  if (!chain || isPinned(top)) return reader;
  const startedIn = ancestors(host, path).find(
    (folder) =>
      hasOwnPrompt(top, folder) &&
      !host.path.relative(workspace.folder, folder).split(host.path.sep).some(isOffLimits) &&
      holdsInstructions(top, folder),
  );
  return startedIn ? { ...reader, startedIn } : reader;
}

/**
 * The same reader in each kind of session that reads a file which the main one does not. The other
 * kinds get only a part of its files, and so have no finding of their own.
 */
export function readersInOtherSessions(top: ResolvedPrompt): Reader[] {
  const { reader, harness, discovery, assembly, choices } = top;
  if (reader.isView || chosen(choices, 'session') || harness.defaultSubagent) return [];

  const isNew = (file: InputFile): boolean => isRead(file) && !isRead(fileAt(assembly, file.path));
  return harness.sessions
    .filter((session) => session !== top.session && discovery.assemble(session).files.some(isNew))
    .map((session) => ({ ...reader, session }));
}
