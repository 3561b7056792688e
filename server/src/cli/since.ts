import { FolderModel, overlay, readIfPossible, type Inspection } from '../core';
import { Revisions } from '../node/git/revisions';
import { GitError } from '../node/git/run';
import { UsageError } from './open-folder';

/** Every reader's prompt at that revision. Both sides follow today's project files, so that a new rule flags no old text. */
export function promptsAt(
  ref: string,
  { host, options }: FolderModel,
  today: readonly Inspection[],
): Inspection[] {
  try {
    const { files } = new Revisions(host, options.root).revision(ref, host.files);
    const settings = today.flatMap(({ project: { path } }) => {
      const source = readIfPossible(host, path);
      return source ? [[path, () => source] as const] : [];
    });
    const then = { ...host, files: overlay({ ...host, files }, new Map(settings), [options.root]) };
    const model = new FolderModel(options, { host: () => then });
    return model.readers.map((reader) => model.inspect(reader));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UsageError(`${error.message} If this is a shallow clone, fetch that revision first.`);
  }
}
