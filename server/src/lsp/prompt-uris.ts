// A request names a prompt by the URI of the folder that its harness is started in. For another
// reader than the folder's usual one, the query adds the harness and the agent: `?openclaw/night`.
import { isWithin, type FolderModel, type Inspection, type Reader, type ReaderRef } from '../core';
import type { WorkspaceInfo } from '../protocol';
import type { ServerState } from './server-state';
import { pathOf, uriOf } from './uris';

export interface FoundPrompt {
  readonly model: FolderModel;
  readonly inspection: Inspection;
}

export const uriOfReader = ({ harness, agent, folder }: ReaderRef): string =>
  `${uriOf(folder)}?${encodeURIComponent([harness, agent].filter(Boolean).join('/'))}`;

export function infoOf({ model, inspection }: FoundPrompt): WorkspaceInfo {
  const { host, harness, workspace, startedIn, discovery } = inspection;
  const folder = startedIn ?? workspace.folder;
  const usual = model.topReaders.shown.find((each) => each.workspace.folder === workspace.folder);
  const isUsual = usual !== undefined && model.beside(usual, folder) === inspection;
  return {
    uri: isUsual
      ? uriOf(folder)
      : uriOfReader({ harness: harness.id, agent: workspace.agent, folder }),
    rootUri: uriOf(model.options.root),
    name: host.path.basename(folder),
    harness: harness.id,
    isUsualHarness: model.topReaders.shown[0]?.harness === harness,
    agent: discovery.agents?.active,
  };
}

/** Each workspace of each folder's shown harness. Nested folders of a window find the same ones. */
export function shownPrompts(state: ServerState): FoundPrompt[] {
  const all = state.models.flatMap((model) =>
    model.topReaders.shown.map((reader) => ({ model, inspection: model.inspect(reader) })),
  );
  const ownerOf = (folder: string): FolderModel | undefined =>
    all.find(({ inspection }) => inspection.workspace.folder === folder)?.model;
  return all.filter(({ model, inspection }) => ownerOf(inspection.workspace.folder) === model);
}

export const queryOf = (uri = ''): string => decodeURIComponent(/\?([^#]*)/.exec(uri)?.[1] ?? '');

function readersNamed({ topReaders }: FolderModel, query: string): readonly Reader[] {
  if (!query) return topReaders.shown;
  const [id, agent] = query.split('/');
  const isNamed = ({ harness, workspace }: Reader): boolean =>
    harness.id === id && (!agent || workspace.agent === agent);
  const used = [...topReaders.shown, ...topReaders.checked].filter(isNamed);
  return used.length > 0 ? used : topReaders.unused().filter(isNamed);
}

/** The prompt of that folder, or the one that considers that file, or would start beside it. */
export function promptAt(
  state: ServerState,
  uri: string,
  query = queryOf(uri),
): FoundPrompt | undefined {
  const path = pathOf(uri);
  if (path === undefined) return undefined;
  const tops = state.models.flatMap((model) =>
    readersNamed(model, query).map((reader) => ({
      model,
      reader,
      inspection: model.inspect(reader),
    })),
  );
  const own = tops.find(({ reader }) => reader.workspace.folder === path);
  if (own) return own;

  const files = tops.flatMap(({ model, reader }) => {
    const found = model.fileAt(path, [reader]);
    return found ? { ...found, model } : [];
  });
  const found = files.find(({ file }) => file.status !== 'not-loaded') ?? files[0];
  if (found) return found;

  const around = tops.findLast(
    ({ inspection: { host, workspace, discovery } }) =>
      discovery.chain && isWithin(host, workspace.folder, path),
  );
  if (!around) return undefined;
  const { model, reader } = around;
  const inspection = queryOf(uri)
    ? model.inspect({ ...reader, startedIn: path })
    : model.beside(reader, path);
  return { model, inspection };
}
