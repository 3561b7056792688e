import {
  extended,
  readerKey,
  RECENT_COMMITS,
  type FolderModel,
  type History,
  type Inspection,
  type Reader,
} from '../core';
import { noHistoryBecause, readHistory, repositoryRootOf } from '../node/git/history';
import { CurableGitError } from '../node/git/run';
import { printable, printNotes } from './terminal';

const withToday = (today: Inspection, commits: History): History =>
  extended(today, commits, { files: today.host.files, date: today.host.now, isCommit: false });

/** Its commits, then the files as they are now. */
export const historyFor = async (today: Inspection): Promise<History> =>
  withToday(today, await readHistory(today).catch(noHistoryBecause));

/** The histories that findings rest on, for a model to look up. */
export class Histories {
  private readonly byReader = new Map<string, History>();

  readonly of = (reader: Reader): History | undefined => this.byReader.get(readerKey(reader));

  /** Says on standard error what keeps git from answering, if the user can mend it. */
  async read(model: FolderModel): Promise<void> {
    const notes = new Set<string>();
    function noting(error: unknown): History {
      if (error instanceof CurableGitError) notes.add(printable(error.message));
      return noHistoryBecause(error);
    }
    for (const reader of model.readersWithHistory) {
      const today = model.inspect(reader);
      if (!repositoryRootOf(today)) continue;
      const commits = await readHistory(today, { count: RECENT_COMMITS }).catch(noting);
      this.byReader.set(readerKey(reader), withToday(today, commits));
    }
    printNotes([...notes]);
  }
}
