import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import {
  advise,
  capitalise,
  describeHabit,
  describeMonth,
  withHistory,
  describeMove,
  nameOf,
  describePlan,
  LOWER_BOUND,
  PLAN_TITLE,
  planAsFix,
  textAfter,
  type Advice,
  type Fix,
  type FolderModel,
  type Inspection,
} from '../core';
import type { PlanPreview } from '../protocol';
import type { HistoryService } from './history-service';
import { gated, type OfferedFix } from './offered-fixes';
import { isCancellation, withProgress } from './progress';
import { uriOf } from './uris';
import type { ServerState } from './server-state';

interface Planned {
  readonly advice: Advice;
  readonly model: FolderModel;
  readonly today: Inspection;
  offer: OfferedFix;
}

const refusal = (verdict: string): PlanPreview => ({ verdict, details: [], moves: [], files: [] });

const priceOf = ({ prices = [] }: Fix): string[] => prices.map((price) => `${capitalise(price)}.`);

function offerOf(
  { advice, model, today }: Omit<Planned, 'offer'>,
  kept?: readonly number[],
): OfferedFix {
  const changes = kept ? advice.only(kept) : advice.changes;
  const fix =
    'refusal' in changes
      ? { title: PLAN_TITLE, changes: [], disabled: changes.refusal }
      : planAsFix(today, changes);
  return gated(model, fix);
}

function previewOf(planned: Planned, kept?: readonly number[]): PlanPreview {
  const {
    advice: { report },
    offer: { fix },
  } = planned;
  const { moves, refused } = report.plan;
  const [verdict = '', ...figures] = describePlan(report);
  const [month, habit] = [describeMonth(report), describeHabit(report)];
  if (moves.length === 0) {
    const details = refused.map((move) => `Not moved: ${describeMove(move)}`);
    return { ...refusal([...month, verdict, ...habit, ...report.notes].join(' ')), details };
  }
  if (fix.disabled) return refusal(`The plan cannot be applied. ${fix.disabled}`);
  const isWhole = !kept || kept.length === moves.length;
  const lead = isWhole
    ? [...month, verdict]
    : [`This is ${kept.length} of the plan's ${moves.length} moves.`];
  return {
    verdict: [...lead, ...priceOf(fix)].join(' '),
    details: [
      ...moves.map((move, index) => `${index + 1}. ${describeMove(move)}`),
      ...refused.map((move) => `Not moved: ${describeMove(move)}`),
      ...figures,
      ...habit,
      LOWER_BOUND,
      ...report.notes,
    ],
    moves: moves.map((move, index) => ({
      label: nameOf(move),
      detail: move.detail,
      price: priceOf(offerOf(planned, [index]).fix).join(' '),
      isKept: kept?.includes(index) ?? true,
    })),
    files: fix.changes.map((change) => ({
      uri: uriOf(change.path),
      before: change.source?.text ?? '',
      after: textAfter(change),
    })),
  };
}

/** Makes a workspace's plan when it is asked for, and keeps it until it is applied. */
export class Plans {
  private readonly byFolder = new Map<string, Planned>();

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
      return refusal(verdict);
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
      const planned = { advice, model, today, offer: offerOf({ advice, model, today }) };
      this.byFolder.set(workspace.folder, planned);
      return previewOf(planned);
    } catch (error) {
      if (isCancellation(error)) return undefined;
      throw error;
    }
  }

  /** Narrows the last plan to the moves with those indexes. */
  keep({ workspace }: Inspection, kept: readonly number[]): PlanPreview | undefined {
    const planned = this.byFolder.get(workspace.folder);
    if (planned) planned.offer = offerOf(planned, kept);
    return planned && previewOf(planned, kept);
  }

  /** The last plan, as a fix like any other. */
  fixFor({ workspace }: Inspection): OfferedFix | undefined {
    return this.byFolder.get(workspace.folder)?.offer;
  }
}
