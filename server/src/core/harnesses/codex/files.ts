import type { SourceText } from '../../host';
import { explainOmissions, notLoaded } from '../../input-file';
import type { Budget, Exclusion, InputFile, Omission, Pool } from '../../model';
import { sourceSpans, type Traced } from '../../text/traced';

/** A file that Codex reads for the prompt. */
export interface Loaded {
  readonly path: string;
  readonly source: SourceText;
  /** Empty when a limit leaves nothing of it. */
  readonly body: Traced;
  readonly notes: readonly string[];
  /** Set for a skill, which adds only a line to a list. */
  readonly skillName?: string;
  readonly budget?: Budget;
  readonly cutBy?: Pool;
}

export interface Unloaded {
  readonly path: string;
  readonly source?: SourceText;
  readonly exclusion: Exclusion;
  readonly role?: InputFile['role'];
}

/** A file can be sent twice, as when Codex is started in its own home. Only what both lack is lost. */
function describe(uses: readonly [Loaded, ...Loaded[]], title: string): InputFile {
  const [{ path, source, skillName }] = uses;
  const kept = sourceSpans(uses.flatMap(({ body }) => body));
  const cutBy = uses.every((use) => use.cutBy) ? uses[0].cutBy : undefined;
  const isListed = uses.every((use) => use.skillName !== undefined);
  const rest: Omission['reason'] = cutBy ? 'limit' : skillName ? 'on-demand' : 'white-space';
  return {
    path,
    title: isListed ? (skillName ?? title) : title,
    role: isListed ? 'listed' : 'instructions',
    source,
    status: !cutBy ? 'whole' : uses[0].body.length > 0 ? 'truncated' : 'dropped',
    budget: uses.find((use) => use.budget)?.budget,
    cutBy,
    omissions: explainOmissions(source, kept, [], rest),
    notes: uses.flatMap(({ notes }) => notes),
  };
}

/** One for each path. Being read beats any reason for not loading, and the first reason wins. */
export function inputFilesOf(
  loaded: readonly Loaded[],
  unloaded: readonly Unloaded[],
  titleOf: (path: string) => string,
): InputFile[] {
  const uses = new Map<string, [Loaded, ...Loaded[]]>();
  for (const use of loaded) uses.set(use.path, [use, ...(uses.get(use.path) ?? [])]);
  const files = new Map(Array.from(uses, ([path, all]) => [path, describe(all, titleOf(path))]));
  for (const { path, source, exclusion, role = 'instructions' } of unloaded) {
    if (files.has(path)) continue;
    files.set(path, notLoaded({ path, title: titleOf(path), role, source }, exclusion));
  }
  return [...files.values()];
}
