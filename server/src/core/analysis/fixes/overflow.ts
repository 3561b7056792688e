import { sum } from '../../base/sum';
import { indexAfter, overlapsAny } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Excerpt } from '../../model/fix';
import { omitted } from '../../model/input-file';
import { sentSpans } from '../../model/queries';
import type { MovableEntry } from './entries';
import { RoomMaker, type Donor } from './make-room';
import { changesToMoveOut } from './out-of-prompt';

/** From where the file is cut to its end, and then backwards. Rules that are sent come last. */
function fromTheCut({ assembly }: ResolvedPrompt, { file, entries }: Donor): MovableEntry[] {
  const cut = indexAfter(entries, omitted(file, 'limit')[0]?.start ?? Infinity);
  const sent = sentSpans(assembly, file.path);
  const cost = (entry: MovableEntry): number => Number(entry.isRule && overlapsAny(sent, entry));
  return [...entries.slice(cut), ...entries.slice(0, cut).reverse()].sort(
    (a, b) => cost(a) - cost(b),
  );
}

const spareTextIn = ({ entries }: Donor): number =>
  sum(entries.map(({ start, end, isRule }) => (end - start) * (isRule ? 0.1 : 1)));

/**
 * What to move out so that the file is sent whole, with room to grow. For a shared limit it comes
 * from the file that has most to spare.
 */
export function overflowOf(prompt: ResolvedPrompt, file: InputFile): Excerpt | undefined {
  let donor: Donor | undefined;
  const maker = new RoomMaker(prompt, {
    order(donors) {
      donor ??= donors.toSorted((a, b) => spareTextIn(b) - spareTextIn(a))[0];
      return donor && donors.includes(donor) ? fromTheCut(prompt, donor) : [];
    },
    changesFor: ({ folder }, excerpt) => changesToMoveOut(prompt, excerpt, folder),
  });
  const { leaving } = maker.search(file);
  return donor && leaving.size > 0 ? maker.excerptOf(donor, leaving) : undefined;
}
