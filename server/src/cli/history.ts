import { extended, replay, type History, type Inspection, type Past } from '../core';
import { noPastBecause, pastOf } from '../node/git/moments';

/** Its commits, then the files as they are now. */
export async function historyFor(today: Inspection): Promise<History> {
  const replayed = (past: Past): Promise<History> => replay(today, past, () => undefined);
  const history = await replayed(await pastOf(today)).catch((error: unknown) =>
    replayed(noPastBecause(error)),
  );
  return extended(today, history, {
    files: today.host.files,
    date: today.host.now,
    isCommit: false,
  });
}
