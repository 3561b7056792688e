import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import {
  captureAdvice,
  captureWarning,
  detailsAt,
  hasPlaceholders,
  mayRecord,
  readerTableOf,
  whyOptionIsRefused,
  pickersOf,
  readerRows,
  renderPrompt,
  savePicks,
  promptRangesAt,
  sourceAt,
  totalsOf,
  tracedPromptOf,
  traceOf,
  treeOf,
  UserConfigError,
  verdictOf,
  verdictRow,
  type Inspection,
  type Row,
  type ShownPrompt,
} from '../core';
import { hookHarnesses, setHook } from '../node/hook/install';
import type { Overview, Requests, TreeRow, View } from '../protocol';
import { compareIn, offersIn } from './comparisons';
import { placedPictureOf } from './picture';
import { record } from './recordings';
import type { Context } from './context';
import { pathOf, uriOf } from './uris';
import {
  infoOf,
  promptAt,
  queryOf,
  shownPrompts,
  uriOfReader,
  type FoundPrompt,
} from './prompt-uris';
import type { ServerState } from './server-state';
import { FitChooser } from './fit-choices';
import { StagedFixes } from './staged-fixes';
import { toWorkspaceEdit } from './workspace-edit';

function shownAt(state: ServerState, uri: string): ShownPrompt | undefined {
  const found = promptAt(state, uri);
  return found && state.shown(found.inspection);
}

/** The history is that of a launch at the top. */
function topOf(state: ServerState, uri: string): Inspection | undefined {
  const found = promptAt(state, uri);
  return found?.model.inspect({ ...found.inspection.reader, startedIn: undefined });
}

function overviewOf(
  { state, problems }: Context,
  found: FoundPrompt,
  view: View = 'prompt',
): Overview {
  const { model, inspection } = found;
  const toTreeRow = (row: Row): TreeRow => ({
    // Named one by one, which for hundreds of rows a keystroke is much quicker than a spread.
    key: row.key,
    kind: row.kind,
    label: row.label,
    description: row.description,
    tooltip: row.tooltip,
    loss: row.loss,
    reader: row.reader && uriOfReader(row.reader),
    isOpen: row.isOpen,
    place: row.place && state.openDocuments.locate(inspection.host, row.place),
    children: row.children?.map(toTreeRow),
  });
  const diagnostics = problems.byFolder.get(model.options.root);
  const rows =
    view === 'readers'
      ? [verdictRow(verdictOf(inspection, diagnostics)), ...readerRows(readerTableOf(model))]
      : treeOf(state.shown(inspection), new Date(), diagnostics);
  return {
    view,
    rows: rows.map(toTreeRow),
    workspaces: shownPrompts(state).map(infoOf),
    ...infoOf(found),
  };
}

/** These give the prompt's text, which can hold a listing of folders. */
const WHOLE_PROMPT = ['promptInspector/prompt', 'promptInspector/traced'];

type Answer<Method extends keyof Requests> = Requests[Method]['result'] | undefined;

type Answers = {
  [Method in keyof Requests]: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Answer<Method> | Promise<Answer<Method>>;
};

/** Hovers, lenses and the status bar follow the sidebar, so that they all count alike. */
function follow({ state, announce }: Context, { harness, workspace }: Inspection): void {
  const { viewed } = state;
  state.viewed = { harness, workspace };
  if (viewed && (viewed.harness !== harness || viewed.workspace.agent !== workspace.agent))
    announce();
}

const answersFor = (
  context: Context,
  staged: StagedFixes,
  chooser: FitChooser,
  { state, plans, offeredFixes } = context,
): Answers => ({
  'promptInspector/overview'({ uris, view }) {
    // Whoever was being looked at stays, for as long as the files are theirs too.
    const query = uris.map(queryOf).find(Boolean) ?? '';
    const found =
      uris.map((uri) => promptAt(state, uri, query) ?? promptAt(state, uri, '')).find(Boolean) ??
      shownPrompts(state)[0];
    if (found) follow(context, found.inspection);
    return found && overviewOf(context, found, view);
  },

  'promptInspector/pickers'({ uri }) {
    const found = promptAt(state, uri);
    if (!found) return null;
    const others = found.model.topReaders.checked
      .filter(({ harness }) => harness !== found.inspection.harness)
      .map(({ harness, workspace: { agent, folder } }) => ({
        name: [harness.name, agent].filter(Boolean).join(' · '),
        uri: uriOfReader({ harness: harness.id, agent, folder }),
      }));
    return { ...pickersOf(state.shown(found.inspection), found.model), others };
  },

  'promptInspector/picture'({ uri }) {
    const found = promptAt(state, uri);
    return found && placedPictureOf(state.openDocuments, state.shown(found.inspection));
  },

  'promptInspector/prompt'({ uri, part }) {
    state.rereadLogs();
    const inspection = shownAt(state, uri);
    if (!inspection) return null;
    return {
      text: renderPrompt(inspection, part),
      harnessName: inspection.harness.name,
      hasPlaceholders: hasPlaceholders(inspection.assembly, part),
      captureWarning: captureWarning(inspection.capture),
      captureAdvice: captureAdvice(inspection.capture),
      mayRecord: mayRecord(inspection),
    };
  },

  'promptInspector/traced'({ uri }) {
    const found = promptAt(state, uri);
    return found && tracedPromptOf(state.shown(found.inspection));
  },

  'promptInspector/source'({ uri, position }) {
    const inspection = shownAt(state, uri);
    const source = inspection && sourceAt(inspection, traceOf(inspection).lines.offsetAt(position));
    return source && state.openDocuments.locate(inspection.host, source);
  },

  'promptInspector/sighting'({ uri, position }) {
    const found = state.shownFileAt(pathOf(uri));
    if (!found) return null;
    const { shown: inspection, file } = found;
    const offset = state.openDocuments.linesOf(inspection.host, file.path).offsetAt(position);
    const { spans, absence } = promptRangesAt(inspection, file, offset);
    return {
      workspace: infoOf(found),
      ranges: spans.map((span) => traceOf(inspection).lines.rangeOf(span)),
      absence,
    };
  },

  'promptInspector/totals'({ uri, selections }) {
    const found = state.shownFileAt(pathOf(uri));
    if (!found) return null;
    const lines = state.openDocuments.linesOf(found.inspection.host, found.file.path);
    return totalsOf(
      found.shown,
      found.file,
      selections.map((range) => lines.spanOf(range)),
    );
  },

  'promptInspector/details'({ uri, position }) {
    const found = state.shownFileAt(pathOf(uri));
    if (!found) return null;
    const { shown: inspection, file } = found;
    return detailsAt(
      inspection,
      file,
      state.openDocuments.linesOf(inspection.host, file.path).offsetAt(position),
    );
  },

  async 'promptInspector/record'({ uri, isConfirmed }, token) {
    const found = promptAt(state, uri);
    const outcome = found && (await record(found.inspection, isConfirmed ? token : undefined));
    state.rereadLogs();
    if (isConfirmed) context.announce();
    return outcome;
  },

  'promptInspector/hookHarnesses': hookHarnesses,

  'promptInspector/setHook'({ harness, isWanted }) {
    try {
      return setHook(harness, isWanted);
    } catch (error) {
      if (error instanceof UserConfigError) return { refusal: error.message };
      throw error;
    }
  },

  'promptInspector/offers'({ uri }) {
    const found = promptAt(state, uri);
    return found && offersIn(state, found.inspection);
  },

  'promptInspector/compare'({ uri, against }) {
    const found = promptAt(state, uri);
    return found && compareIn(state, found.inspection, against);
  },

  'promptInspector/plan': ({ uri }, token) => plans.make(() => topOf(state, uri), token),

  'promptInspector/planMoves'({ uri, kept }) {
    const inspection = topOf(state, uri);
    return inspection && plans.keep(inspection, kept);
  },

  'promptInspector/planFix'({ uri }) {
    const inspection = topOf(state, uri);
    const offer = inspection && plans.fixFor(inspection);
    return offer && offeredFixes.add(offer);
  },
  'promptInspector/fitChoices': ({ uri, range }) => chooser.choicesAt(uri, range),
  'promptInspector/fitFix': ({ kept }) => chooser.fixKeeping(kept),
  'promptInspector/prepareFix': ({ id }) => staged.prepare(id),
  'promptInspector/writeFix': ({ id, stage, isUndo }) => staged.write(id, stage, isUndo),
  'promptInspector/save'({ uri, picked }) {
    const inspection = promptAt(state, uri)?.inspection;
    const saved = inspection && savePicks(inspection, picked);
    if (!saved) return null;
    const edit = toWorkspaceEdit(state.openDocuments, inspection.host, [saved.change]);
    return { uri: uriOf(saved.change.path), edit, remaining: saved.remaining };
  },

  'promptInspector/validate'({ uri, name, value }) {
    const found = promptAt(state, uri);
    return found && whyOptionIsRefused(found.inspection, name, value);
  },
});

/** The requests of `protocol.ts`, which serve the sidebar, the pickers and the status bar. */
export function answerCustomRequests(connection: Connection, context: Context): void {
  const { state, offeredFixes, whenReady, diskWatch } = context;
  const staged = new StagedFixes(state.openDocuments, offeredFixes);
  for (const [method, answer] of Object.entries(
    answersFor(context, staged, new FitChooser(context)),
  )) {
    connection.onRequest(method, async (params: unknown, token: CancellationToken) => {
      await whenReady();
      if (WHOLE_PROMPT.includes(method)) diskWatch.catchUp();
      const result = await answer(params as never, token);
      // The sidebar may have looked at more of the disk.
      if (method === 'promptInspector/overview') diskWatch.update();
      return result ?? null;
    });
  }
}
