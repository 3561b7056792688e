import { encodingFault } from '../../base/files/encoding';
import { sum } from '../../base/sum';
import { measure } from '../../base/text/measure';
import { lengthOf, overlapsAny, textAt } from '../../base/text/spans';
import { formatNumber, listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, withNotes, type Fix } from '../../model/fix';
import { fileAt, sentSpans } from '../../model/queries';
import { archiveOf, changesToArchive, describeEntries, whyArchiveUnusable } from './archive';
import { byNeed, isMemory, type MovableEntry } from './entries';
import { nameOf } from './labels';
import { withLinksFromElsewhere } from './links';
import { excessOf, RoomMaker, sizeIn, type Donor, type Overrun } from './make-room';
import { pointedPath } from './out-of-prompt';
import { assemblyAfter, simulate, totalOmitted, whatRemainsCut, whyNewlyCut } from './proof';

export const FIT = 'Fit to budget';

/** What the user chooses from, with the proposal. */
export interface FitChoices {
  readonly entries: readonly {
    readonly label: string;
    readonly file: string;
    readonly isRule: boolean;
    readonly stays: boolean;
    /** Against each of `limits`. */
    readonly sizes: readonly number[];
  }[];
  /** As they stand with the proposal. */
  readonly limits: readonly Omit<Overrun, 'paths'>[];
}

export interface BudgetFit {
  /** The proposal. */
  readonly fix: Fix;
  choices(): FitChoices;
  /** The fix that keeps the entries with those indexes among the choices. */
  keeping(indexes: readonly number[]): Fix;
}

/** Memory gives way first, if it has enough to give; then the largest file. Rules come last. */
function leastNeeded(
  prompt: ResolvedPrompt,
  donors: readonly Donor[],
  overrun: Overrun,
): MovableEntry[] {
  const spare = ({ source, entries }: Donor): number =>
    (sizeIn(prompt, source.text, overrun.unit) *
      sum(entries.filter(({ isRule }) => !isRule).map(lengthOf))) /
    (source.text.length || 1);
  const ranked = donors
    .map((donor) => ({ donor, size: spare(donor) }))
    .map(({ donor, size }) => ({
      donor,
      size,
      isFirst: isMemory(donor.file) && size > 2 * excessOf(overrun),
    }))
    .sort((a, b) => Number(b.isFirst) - Number(a.isFirst) || b.size - a.size)
    .flatMap(({ donor: { file, entries } }) => {
      const sent = sentSpans(prompt.assembly, file.path);
      return byNeed(entries, file).map((entry) => ({
        entry,
        cost: entry.isRule ? 1 + Number(overlapsAny(sent, entry)) : 0,
      }));
    });
  return ranked.sort((a, b) => a.cost - b.cost).map(({ entry }) => entry);
}

function fixFor(prompt: ResolvedPrompt, maker: RoomMaker, leaving: ReadonlySet<MovableEntry>): Fix {
  const donors = maker.donors.filter(({ entries }) => entries.some((entry) => leaving.has(entry)));
  if (donors.length === 0) return disabledFix(FIT, 'Nothing was chosen to leave.');
  const unusable = donors.map((donor) => whyArchiveUnusable(prompt, donor)).find(Boolean);
  if (unusable) return disabledFix(FIT, unusable);
  const pairs = donors.map((donor) => maker.changesTo(donor, leaving));
  const archives = pairs.flatMap((pair) => pair.slice(0, -1));
  const changes = donors.reduce(
    (all, donor, index) =>
      withLinksFromElsewhere(
        prompt,
        maker.excerptOf(donor, leaving),
        archives[index]?.path ?? '',
        all,
      ),
    [...archives, ...pairs.flatMap((pair) => pair.slice(-1))],
  );
  const simulation = simulate(prompt, changes);
  const after = assemblyAfter(simulation);
  const loaded = archives.find(({ path }) => sentSpans(after, path).length > 0);
  const fault = loaded
    ? `${pointedPath(prompt, loaded.path)} is sent too, so nothing would be saved.`
    : whyNewlyCut(simulation);
  if (fault) return disabledFix(FIT, fault);

  const entries = donors.flatMap((donor) => donor.entries.filter((entry) => leaving.has(entry)));
  const count = entries.length === 1 ? '1 entry' : `${formatNumber(entries.length)} entries`;
  const files = listOf(
    donors.map(({ file }) => prompt.host.path.basename(file.path)),
    2,
  );
  const words = [`${FIT}: archive ${count} of ${files}`, describeEntries(entries, 2)];
  const notes = totalOmitted(after, 'limit') > 0 ? [whatRemainsCut(after)] : [];
  return {
    title: withNotes(words.filter(Boolean).join(', '), notes),
    changes: simulation.changes,
    grade: 'unsafe',
  };
}

/** Why the search found nothing worth offering. */
function whyNoFit(
  { donors }: RoomMaker,
  file: InputFile,
  leaving: ReadonlySet<MovableEntry>,
  overruns: readonly Overrun[],
): string | undefined {
  if (overruns.length === 0) {
    return `${file.title} is not cut by a limit that moving text would meet.`;
  }
  if (donors.length === 0) {
    const fault = file.source && encodingFault(file.source);
    return fault
      ? `${file.title} cannot be edited: ${fault}.`
      : `There is no place from which the agent would read an archive of ${file.title}.`;
  }
  if (donors.every(({ entries }) => entries.every((entry) => leaving.has(entry)))) {
    return 'Nothing would be left: the text has no entries, paragraphs or sections that are small enough.';
  }
  return overruns.some(({ used, limit }) => used > limit)
    ? 'Too little of the text can be moved.'
    : undefined;
}

/** Moves the oldest or least needed entries to an archive, until the rest is just clear of its limit. */
function fittingOf(prompt: ResolvedPrompt, finding: Finding, file: InputFile): BudgetFit {
  const maker = new RoomMaker(prompt, {
    fixedIn: (...place) => [archiveOf(prompt, ...place).pointer ?? []].flat(),
    order: (donors, overrun) => leastNeeded(prompt, donors, overrun),
    changesFor: (...move) => changesToArchive(prompt, ...move),
  });
  const { leaving, overruns } = maker.search(file, finding.overrun);
  const fault = whyNoFit(maker, file, leaving, overruns);
  const all = maker.donors.flatMap((donor) => donor.entries.map((entry) => ({ donor, entry })));
  const sizeOf = (text: string, { unit }: Overrun): number =>
    unit === 'tokens' ? sizeIn(prompt, text, unit) : measure(text, unit);
  return {
    fix: fault ? disabledFix(FIT, fault) : fixFor(prompt, maker, leaving),
    choices: () => ({
      entries: all.map(
        ({
          donor: {
            file: { path, title },
            source,
          },
          entry,
        }) => ({
          label: nameOf(source, entry),
          file: title,
          isRule: entry.isRule,
          stays: !leaving.has(entry),
          sizes: overruns.map((each) =>
            each.paths.includes(path) ? sizeOf(textAt(source.text, entry), each) : 0,
          ),
        }),
      ),
      limits: overruns.map(({ used, limit, unit }) => ({ used, limit, unit })),
    }),
    keeping(indexes) {
      const kept = new Set(indexes);
      return fixFor(
        prompt,
        maker,
        new Set(all.flatMap(({ entry }, index) => (kept.has(index) ? [] : entry))),
      );
    },
  };
}

/** Nothing for a finding that is not about a size. */
export function fittingAt(prompt: ResolvedPrompt, finding: Finding): BudgetFit | undefined {
  const file = fileAt(prompt.assembly, finding.path);
  const isAboutSize =
    finding.overrun ?? (finding.code === 'truncated' || finding.code === 'dropped');
  return file?.role === 'instructions' && isAboutSize
    ? fittingOf(prompt, finding, file)
    : undefined;
}
