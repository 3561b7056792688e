import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import {
  captureAdvice,
  captureWarning,
  hasPlaceholders,
  isEvident,
  isWithin,
  pickersOf,
  readerRows,
  renderPrompt,
  savePicks,
  sightingOf,
  sourceAt,
  totalsOf,
  tracedPromptOf,
  traceOf,
  treeOf,
  type Inspection,
  type Row,
} from '../core';
import type { Overview, Requests, TreeRow, View, WorkspaceInfo } from '../protocol';
import { compareIn, offersIn } from './comparisons';
import { placedPictureOf } from './picture';
import type { Plans } from './plans';
import type { Context } from './requests';
import { pathOf, uriOf } from './uris';
import type { Found, Window } from './window';
import { toWorkspaceEdit } from './workspace-edit';

/** The workspace at that folder, or the launch that considers that file or would start beside it. */
function workspaceAt(window: Window, uri: string): Found | undefined {
  const path = pathOf(uri);
  if (path === undefined) return undefined;
  const all = window.workspaces();
  const found =
    all.find(({ inspection }) => inspection.workspace.folder === path) ?? window.fileAt(path);
  if (found) return found;
  const around = all.findLast(
    ({ inspection: { host, workspace, discovery } }) =>
      discovery.chain && isWithin(host, workspace.folder, path),
  );
  return around && window.startedAt(around, path);
}

/** The history is that of a launch at the top. */
function topOf(window: Window, uri: string): Inspection | undefined {
  const folder = workspaceAt(window, uri)?.inspection.workspace.folder;
  return window.workspaces().find(({ inspection }) => inspection.workspace.folder === folder)
    ?.inspection;
}

const infoOf = ({
  root,
  inspection: { host, workspace, startedIn, discovery },
}: Found): WorkspaceInfo => ({
  uri: uriOf(startedIn ?? workspace.folder),
  rootUri: uriOf(root),
  name: host.path.basename(startedIn ?? workspace.folder),
  agent: discovery.agents?.active,
});

function overviewOf(window: Window, found: Found, wanted?: View): Overview {
  const { root, inspection } = found;
  const toTreeRow = (row: Row): TreeRow => ({
    // Named one by one, which for hundreds of rows a keystroke is much quicker than a spread.
    key: row.key,
    kind: row.kind,
    label: row.label,
    description: row.description,
    tooltip: row.tooltip,
    loss: row.loss,
    harness: row.harness,
    isOpen: row.isOpen,
    place: row.place && window.buffers.locate(inspection.host, row.place),
    children: row.children?.map(toTreeRow),
  });
  // With no sign of which agent is used, any one's prompt would be a guess.
  const view = wanted ?? (isEvident(inspection.workspace) ? 'prompt' : 'readers');
  const readers = view === 'readers' ? window.readersIn(root) : undefined;
  const rows = readers ? readerRows(readers) : treeOf(inspection, new Date());
  return {
    ...infoOf(found),
    view,
    rows: rows.map(toTreeRow),
    workspaces: window.workspaces().map(infoOf),
  };
}

type Answer<Method extends keyof Requests> = Requests[Method]['result'] | undefined;

type Answers = {
  [Method in keyof Requests]: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Answer<Method> | Promise<Answer<Method>>;
};

const answersFor = (window: Window, plans: Plans): Answers => ({
  'promptInspector/overview'({ uris, view }) {
    const found =
      uris.map((uri) => workspaceAt(window, uri)).find(Boolean) ?? window.workspaces()[0];
    return found && overviewOf(window, found, view);
  },

  'promptInspector/pickers'({ uri }) {
    const found = workspaceAt(window, uri);
    return found && pickersOf(found.inspection, found.root);
  },

  'promptInspector/picture'({ uri }) {
    const found = workspaceAt(window, uri);
    return found && placedPictureOf(window.buffers, found.inspection);
  },

  'promptInspector/prompt'({ uri, part }) {
    const inspection = workspaceAt(window, uri)?.inspection;
    if (!inspection) return null;
    return {
      text: renderPrompt(inspection, part),
      harnessName: inspection.harness.name,
      hasPlaceholders: hasPlaceholders(inspection.assembly, part),
      captureWarning: captureWarning(inspection.capture),
      captureAdvice: captureAdvice(inspection.capture),
    };
  },

  'promptInspector/traced'({ uri }) {
    const found = workspaceAt(window, uri);
    return found && tracedPromptOf(found.inspection);
  },

  'promptInspector/source'({ uri, position }) {
    const inspection = workspaceAt(window, uri)?.inspection;
    const source = inspection && sourceAt(inspection, traceOf(inspection).lines.offsetAt(position));
    return source && window.buffers.locate(inspection.host, source);
  },

  'promptInspector/sighting'({ uri, position }) {
    const found = window.fileAt(pathOf(uri));
    if (!found) return null;
    const { inspection, file } = found;
    const offset = window.buffers.linesOf(inspection.host, file.path).offsetAt(position);
    const { spans, absence } = sightingOf(inspection, file, offset);
    return {
      workspace: infoOf(found),
      ranges: spans.map((span) => traceOf(inspection).lines.rangeOf(span)),
      absence,
    };
  },

  'promptInspector/totals'({ uri, selections }) {
    const found = window.fileOfAnyAt(pathOf(uri));
    if (!found) return null;
    const lines = window.buffers.linesOf(found.inspection.host, found.file.path);
    return totalsOf(
      found.inspection,
      found.file,
      selections.map((range) => lines.spanOf(range)),
    );
  },

  'promptInspector/offers'({ uri }) {
    const found = workspaceAt(window, uri);
    return found && offersIn(window, found.inspection);
  },

  'promptInspector/compare'({ uri, against }) {
    const found = workspaceAt(window, uri);
    return found && compareIn(window, found.inspection, against);
  },

  'promptInspector/plan': ({ uri }, token) => plans.make(() => topOf(window, uri), token),

  'promptInspector/planEdit'({ uri }) {
    // A watcher may not yet have told of an agent's last write.
    window.rereadDisk();
    const inspection = topOf(window, uri);
    return inspection && plans.editFor(inspection);
  },

  'promptInspector/save'({ uri, picked }) {
    const inspection = workspaceAt(window, uri)?.inspection;
    const change = inspection && savePicks(inspection, picked);
    return (
      change && {
        uri: uriOf(change.path),
        edit: toWorkspaceEdit(window.buffers, inspection.host, [change]),
      }
    );
  },
});

/** The requests of `protocol.ts`, which serve the sidebar, the pickers and the status bar. */
export function answerCustomRequests(
  connection: Connection,
  window: Window,
  plans: Plans,
  { whenConfigured, keepWatching }: Pick<Context, 'whenConfigured' | 'keepWatching'>,
): void {
  for (const [method, answer] of Object.entries(answersFor(window, plans))) {
    connection.onRequest(method, async (params: unknown, token: CancellationToken) => {
      await whenConfigured();
      const result = await answer(params as never, token);
      if (method === 'promptInspector/overview') keepWatching();
      return result ?? null;
    });
  }
}
