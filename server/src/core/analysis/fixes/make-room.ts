// Finds how many entries must leave for the rest to be just clear of its limits.

import { sum } from '../../base/sum';
import { measure } from '../../base/text/measure';
import type { SourceText } from '../../base/text/source';
import { merge, type Span } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Budget, InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { textAfter, type Excerpt, type FileEdit } from '../../model/fix';
import { fileAt, markerOf } from '../../model/queries';
import { NEAR_PERCENT } from '../rules/near-limit';
import { tokensOf } from '../tokens';
import { entriesOf, withEmptiedHolders, type MovableEntry } from './entries';
import { isMovable } from './excerpt';
import { promptAfter } from './proof';
import { boundaryLines, tidyUnits } from './units';

/** An entry is split, if it can be, when it takes more of the limit than this. */
const GRAIN = 0.1;
/** A file's own limits, of which there may be two, then a shared one, and a correction for each. */
const MAX_ROUNDS = 6;

/** A limit, and the files that together are too near it. */
export interface Overrun {
  readonly paths: readonly string[];
  readonly used: number;
  readonly limit: number;
  readonly unit: NonNullable<Finding['overrun']>['unit'];
}

/** A file that text may be taken from. */
export interface Donor {
  readonly file: InputFile;
  readonly source: SourceText;
  /** Where its text can go. */
  readonly folder: string;
  readonly grain: number;
  readonly entries: readonly MovableEntry[];
}

export interface Strategy {
  /** Lines that must stay, besides imports and boundary lines. */
  fixedIn?(file: InputFile, source: SourceText, folder: string): Span[];
  /** The entries that may leave, the first to go first. */
  order(donors: readonly Donor[], overrun: Overrun): MovableEntry[];
  /** The file that the text leaves comes last. */
  changesFor(donor: Donor, excerpt: Excerpt, leaving: readonly MovableEntry[]): FileEdit[];
}

export const sizeIn = (prompt: ResolvedPrompt, text: string, unit: Overrun['unit']): number =>
  unit === 'tokens' ? tokensOf(prompt).count(text.trimEnd()) : measure(text.trimEnd(), unit);

export const excessOf = ({ used, limit }: Overrun): number =>
  used - (Math.ceil((NEAR_PERCENT * limit) / 100) - 1);

const overrunOf = ({ used, limit }: Budget, paths: string[]): Overrun => ({
  paths,
  used,
  limit: limit.value,
  unit: limit.unit,
});

/** The limits that the file or the finding is over in `before`, as they stand in `now`. */
function overrunsOf(
  before: ResolvedPrompt,
  now: ResolvedPrompt,
  { path }: InputFile,
  stated?: Finding['overrun'],
): Overrun[] {
  if (stated) {
    const { paths, excess, unit } = stated;
    const usedIn = (prompt: ResolvedPrompt): number =>
      sum(
        paths.map((each) =>
          sizeIn(prompt, fileAt(prompt.assembly, each)?.source?.text ?? '', unit),
        ),
      );
    return [{ paths, used: usedIn(now), limit: usedIn(before) - excess, unit }];
  }
  const [old, file] = [fileAt(before.assembly, path), fileAt(now.assembly, path)];
  const { name, limit } = old?.cutBy ?? file?.cutBy ?? {};
  const pool = file?.cutBy ?? now.assembly.pools.find((each) => each.name === name);
  const isOverOwn =
    old?.budget && old.budget.used > old.budget.limit.value && old.budget.limit !== limit;
  const own = isOverOwn && file?.budget ? [overrunOf(file.budget, [path])] : [];
  if (!pool) return own;
  const sharers = now.assembly.files.filter(
    (each) => each.cutBy === pool || pool.spenders.some((spender) => spender.path === each.path),
  );
  return [
    ...own,
    overrunOf(
      pool,
      sharers.map((each) => each.path),
    ),
  ];
}

/** The least count up to `most` that is enough. */
function fewest(most: number, isEnough: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isEnough(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The search for one file that is cut, or one budget of the user's. */
export class RoomMaker {
  private readonly known = new Map<string, Donor>();

  constructor(
    private readonly prompt: ResolvedPrompt,
    private readonly strategy: Strategy,
  ) {}

  /** The files that were looked at so far. */
  get donors(): Donor[] {
    return [...this.known.values()];
  }

  private donorAt(path: string, { limit, unit }: Overrun): Donor[] {
    const { prompt, strategy, known } = this;
    const file = fileAt(prompt.assembly, path);
    const folder = file && isMovable(file) ? prompt.discovery.onDemandFolder?.(file) : undefined;
    if (!file?.source || folder === undefined) return [];
    const { source } = file;
    if (!known.has(path)) {
      const fixed = merge([
        ...boundaryLines(source, markerOf(prompt.assembly)),
        ...(file.links ?? []).map(({ span }) => span),
        ...(strategy.fixedIn?.(file, source, folder) ?? []),
      ]);
      const grain = (GRAIN * limit * source.text.length) / (sizeIn(prompt, source.text, unit) || 1);
      known.set(path, { file, source, folder, grain, entries: entriesOf(source, grain, fixed) });
    }
    return [known.get(path) as Donor];
  }

  excerptOf({ file, source, entries }: Donor, leaving: ReadonlySet<MovableEntry>): Excerpt {
    return {
      file,
      source,
      units: tidyUnits(source, withEmptiedHolders(entries, leaving), undefined),
    };
  }

  changesTo(donor: Donor, leaving: ReadonlySet<MovableEntry>): FileEdit[] {
    const own = donor.entries.filter((entry) => leaving.has(entry));
    return own.length > 0
      ? this.strategy.changesFor(donor, this.excerptOf(donor, leaving), own)
      : [];
  }

  /** `leaving`, and as few more entries as clear the overrun; or all, if that is not enough. */
  private clear(overrun: Overrun, leaving: ReadonlySet<MovableEntry>): Set<MovableEntry> {
    const donors = overrun.paths.flatMap((path) => this.donorAt(path, overrun));
    const sizeOf = (donor: Donor, some: ReadonlySet<MovableEntry>): number => {
      const change = this.changesTo(donor, some).at(-1);
      const size = sizeIn(
        this.prompt,
        change ? textAfter(change) : donor.source.text,
        overrun.unit,
      );
      // What a file's own limit cuts anyway frees nothing of a shared one.
      const { limit } = donor.file.budget ?? {};
      const isCapped =
        overrun.paths.length > 1 && limit?.unit === overrun.unit && limit.value < overrun.limit;
      return isCapped ? Math.min(size, limit.value) : size;
    };
    const total = (some: ReadonlySet<MovableEntry>): number =>
      sum(donors.map((donor) => sizeOf(donor, some)));
    const target = total(leaving) - excessOf(overrun);
    const order = this.strategy.order(donors, overrun).filter((entry) => !leaving.has(entry));
    const first = (count: number, ...also: MovableEntry[]): Set<MovableEntry> =>
      new Set([...leaving, ...order.slice(0, count), ...also]);
    const count = fewest(order.length, (each) => total(first(each)) <= target);
    // A large last entry can make earlier ones needless. A log keeps no gaps, though.
    const last = order[count - 1];
    if (!last || last.date) return first(count);
    return first(
      fewest(count - 1, (each) => total(first(each, last)) <= target),
      last,
    );
  }

  /** What must leave, and the limits as they then stand. Each round is checked by assembling. */
  search(
    file: InputFile,
    stated?: Finding['overrun'],
  ): { leaving: Set<MovableEntry>; overruns: Overrun[] } {
    const { prompt } = this;
    let leaving = new Set<MovableEntry>();
    let overruns = overrunsOf(prompt, prompt, file, stated);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const overrun = overruns.find((each) => excessOf(each) > 0);
      const more = overrun ? this.clear(overrun, leaving) : leaving;
      if (more.size === leaving.size) break;
      leaving = more;
      const changes = this.donors.flatMap((donor) => this.changesTo(donor, more));
      overruns = overrunsOf(prompt, promptAfter(prompt, changes), file, stated);
    }
    return { leaving, overruns };
  }
}
