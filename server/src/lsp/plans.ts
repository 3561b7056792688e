import type { CancellationToken, Connection, WorkspaceEdit } from 'vscode-languageserver/node';
import {
  advise,
  describeMove,
  describePlan,
  LOWER_BOUND,
  readIfPossible,
  textAfter,
  type Advice,
  type FileEdit,
  type Inspection,
} from '../core';
import type { PlanPreview } from '../protocol';
import type { Historian } from './historian';
import { isCancellation, withProgress } from './progress';
import { uriOf } from './uris';
import type { Window } from './window';
import { toWorkspaceEdit } from './workspace-edit';

function previewOf({ report, changes }: Advice): PlanPreview {
  const { moves, refused } = report.plan;
  const [verdict = '', ...figures] = describePlan(report);
  return {
    verdict: moves.length > 0 ? verdict : [verdict, ...report.notes].join(' '),
    details: [
      ...(moves.length > 0 ? [verdict] : []),
      ...moves.map((move, index) => `${index + 1}. ${describeMove(move)}`),
      ...refused.map((move) => `Not moved: ${describeMove(move)}`),
      ...(moves.length > 0 ? [...figures, LOWER_BOUND, ...report.notes] : []),
    ],
    files: changes.map((change) => ({
      uri: uriOf(change.path),
      before: change.source?.text ?? '',
      after: textAfter(change),
    })),
  };
}

/** Makes a workspace's plan when it is asked for, and keeps it until it is applied. */
export class Plans {
  private readonly byFolder = new Map<string, readonly FileEdit[]>();

  constructor(
    private readonly connection: Connection,
    private readonly window: Window,
    private readonly historian: Historian,
  ) {}

  /** `find` is asked twice, as the history may still be coming in. */
  async make(
    find: () => Inspection | undefined,
    token: CancellationToken,
  ): Promise<PlanPreview | undefined> {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const target = find();
    if (target) await this.historian.catchUp(target);
    const today = find();
    if (!today) return undefined;
    const { history, workspace } = today;
    if (!history) {
      const verdict = this.window.isUntrusted
        ? 'History is not read in a workspace that is not trusted.'
        : 'History is not read, as the setting promptInspector.history is off.';
      return { verdict, details: [], files: [] };
    }
    try {
      const advice = await withProgress(
        this.connection,
        'Planning for the cache',
        stop.signal,
        (pause) => advise(today, history, pause),
      );
      this.byFolder.set(workspace.folder, advice.changes);
      return previewOf(advice);
    } catch (error) {
      if (isCancellation(error)) return undefined;
      throw error;
    }
  }

  /** `undefined` when one of its files has changed since, for agents write them too. */
  editFor({ host, workspace }: Inspection): WorkspaceEdit | undefined {
    const changes = this.byFolder.get(workspace.folder);
    const isFresh = changes?.every(
      ({ path, source }) => readIfPossible(host, path)?.text === source?.text,
    );
    return changes && isFresh ? toWorkspaceEdit(this.window.buffers, host, changes) : undefined;
  }
}
