import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import {
  advise,
  describeHabit,
  describeMonth,
  withHistory,
  describeMove,
  describePlan,
  LOWER_BOUND,
  PLAN_TITLE,
  planAsFix,
  textAfter,
  type Advice,
  type Fix,
  type Inspection,
} from '../core';
import type { PlanPreview } from '../protocol';
import type { HistoryService } from './history-service';
import { gated, type OfferedFix } from './offered-fixes';
import { isCancellation, withProgress } from './progress';
import { uriOf } from './uris';
import type { ServerState } from './server-state';

function previewOf({ report }: Advice, { title, changes, disabled }: Fix): PlanPreview {
  const { moves, refused } = report.plan;
  const [verdict = '', ...figures] = describePlan(report);
  if (disabled && moves.length > 0) {
    return { verdict: `The plan cannot be applied. ${disabled}`, details: [], files: [] };
  }
  const price = title === PLAN_TITLE ? '' : ` ${title}?`;
  return {
    verdict:
      moves.length > 0
        ? verdict + price
        : [...describeMonth(report), verdict, ...describeHabit(report), ...report.notes].join(' '),
    details: [
      ...(moves.length > 0 ? [...describeMonth(report), verdict] : []),
      ...moves.map((move, index) => `${index + 1}. ${describeMove(move)}`),
      ...refused.map((move) => `Not moved: ${describeMove(move)}`),
      ...(moves.length > 0
        ? [...figures, ...describeHabit(report), LOWER_BOUND, ...report.notes]
        : []),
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
  private readonly byFolder = new Map<string, OfferedFix>();

  constructor(
    private readonly connection: Connection,
    private readonly state: ServerState,
    private readonly historyService: HistoryService,
  ) {}

  /** `find` is asked twice, as the history may still be coming in. */
  async make(
    find: () => Inspection | undefined,
    token: CancellationToken,
  ): Promise<PlanPreview | undefined> {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const target = find();
    if (target) await this.historyService.catchUp(target.reader);
    const today = find();
    if (!today) return undefined;
    const { workspace } = today;
    const history = today.history ?? (await this.historyService.readOnce(today));
    if (!history) {
      const verdict = this.state.isUntrusted
        ? 'History is not read in a workspace that is not trusted.'
        : 'History is not read, as the setting promptInspector.history is off.';
      return { verdict, details: [], files: [] };
    }
    try {
      const advice = await withProgress(
        this.connection,
        'Planning for the cache',
        stop.signal,
        (pause) => advise(withHistory(today, history), history, pause),
      );
      const { root } = today.inspectOptions;
      const model = this.state.models.find(({ options }) => options.root === root);
      if (!model) return undefined;
      const offer = gated(model, planAsFix(today, advice.changes));
      this.byFolder.set(workspace.folder, offer);
      return previewOf(advice, offer.fix);
    } catch (error) {
      if (isCancellation(error)) return undefined;
      throw error;
    }
  }

  /** The last plan, as a fix like any other. */
  fixFor({ workspace }: Inspection): OfferedFix | undefined {
    return this.byFolder.get(workspace.folder);
  }
}
