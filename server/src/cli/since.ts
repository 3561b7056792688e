import { FolderModel, overlay, readIfPossible, type Inspection } from '../core';
import { Revisions } from '../node/git/revisions';
import { GitError } from '../node/git/run';
import { UsageError } from './open-folder';

export interface Baseline {
  readonly ref: string;
  /** Every reader's prompt at that revision. */
  readonly inspections: readonly Inspection[];
  readonly renames: ReadonlyMap<string, string>;
}

/** Both sides follow today's project files, so that a new rule flags no old text. */
export function baselineAt(
  ref: string,
  { host, options }: FolderModel,
  today: readonly Inspection[],
): Baseline {
  try {
    const revisions = new Revisions(host, options.root);
    // All that a first commit brings is new.
    if (ref === 'HEAD' && !revisions.hasCommits())
      return { ref, inspections: [], renames: new Map() };
    const { files } = revisions.revision(ref, host.files);
    const settings = today.flatMap(({ project: { path } }) => {
      const source = readIfPossible(host, path);
      return source ? [[path, () => source] as const] : [];
    });
    const then = { ...host, files: overlay({ ...host, files }, new Map(settings), [options.root]) };
    const model = new FolderModel(options, { host: () => then });
    const inspections = model.readers.map((reader) => model.inspect(reader));
    return { ref, inspections, renames: revisions.renamesSince(ref) };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UsageError(error.message);
  }
}
