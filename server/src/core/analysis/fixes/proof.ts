import type { Discovery, ResolvedPrompt } from '../../contract/harness';
import { omitted } from '../../model/input-file';
import {
  SESSION_NAMES,
  type Assembly,
  type InputFile,
  type Omission,
  type SessionKind,
} from '../../model/assembly';
import { fingerprintOf } from '../../model/render';
import { fileAt, sentSpans } from '../../model/queries';
import { isBlank } from '../../base/text/lines';
import { measure } from '../../base/text/measure';
import { memoize } from '../../base/memoize';
import { intersect, subtract, textAt, totalLength, type Span } from '../../base/text/spans';
import { select, sourceSpans } from '../../base/text/traced';
import { capitalise, countOf, formatNumber } from '../../base/text/wording';
import { sum } from '../../base/sum';
import { edited, insertion, withChanges, type FileEdit } from '../../model/fix';

/** Stands for a later rewrite of the moved text. */
const REWRITE = ' and then changed';

/** One kind of session, without the changes and with them. */
export interface SessionOutcome {
  readonly session: SessionKind;
  readonly before: Assembly;
  readonly after: Assembly;
}

/** What re-assembling with the changes showed. */
export interface Simulation {
  readonly prompt: ResolvedPrompt;
  readonly changes: readonly FileEdit[];
  readonly outcomes: readonly SessionOutcome[];
}

const assembliesOf = memoize(({ harness, discovery }: ResolvedPrompt) =>
  harness.sessions.map((session) => ({ session, before: discovery.assemble(session) })),
);

const discoverWith = (prompt: ResolvedPrompt, changes: readonly FileEdit[]): Discovery =>
  prompt.rediscover(withChanges(prompt.host, changes)).discovery;

export function simulate(
  prompt: ResolvedPrompt,
  changes: readonly FileEdit[],
  changed = withChanges(prompt.host, changes),
): Simulation {
  const { discovery } = prompt.rediscover(changed);
  const outcomes = assembliesOf(prompt).map((each) => ({
    ...each,
    after: discovery.assemble(each.session),
  }));
  return { prompt, changes, outcomes };
}

/** The prompt as it would be with the changes saved, in its own kind of session. */
export function promptAfter(prompt: ResolvedPrompt, changes: readonly FileEdit[]): ResolvedPrompt {
  const host = withChanges(prompt.host, changes);
  const { discovery } = prompt.rediscover(host);
  return { ...prompt, host, discovery, assembly: discovery.assemble(prompt.session) };
}

/** The prompt with the changes, in its own kind of session. */
export const assemblyAfter = ({ prompt, outcomes }: Simulation): Assembly =>
  (outcomes.find(({ session }) => session === prompt.session) as SessionOutcome).after;

export const isRead = (file: InputFile | undefined): boolean =>
  file?.source !== undefined && file.status !== 'not-loaded';

export const isReadAfter = (
  prompt: ResolvedPrompt,
  changes: readonly FileEdit[],
  path: string,
): boolean => isRead(fileAt(assemblyAfter(simulate(prompt, changes)), path));

export const isAnySent = (assembly: Assembly, path: string, spans: readonly Span[]): boolean =>
  intersect(sentSpans(assembly, path), spans).length > 0;

export const totalOmitted = ({ files }: Assembly, ...reasons: Omission['reason'][]): number =>
  sum(files.map((file) => totalLength(omitted(file, ...reasons))));

/** "1,200 of 20,000 characters". */
export const sizeAgainstLimit = ({ budget }: Partial<InputFile> = {}): string | undefined =>
  budget && `${formatNumber(budget.used)} of ${countOf(budget.limit.value, budget.limit.unit)}`;

/** The size of some text of those files: in bytes if that is what limits them, else in characters. */
export function describeText(
  files: readonly InputFile[],
  spansOf: (file: InputFile) => readonly Span[],
): string {
  const unit = files.some(({ budget }) => budget?.limit.unit === 'bytes') ? 'bytes' : 'characters';
  const sizes = files.flatMap((file) =>
    spansOf(file).map((span) => measure(textAt(file.source?.text ?? '', span), unit)),
  );
  return countOf(sum(sizes), unit);
}

const cutIn = (file: InputFile): Span[] => omitted(file, 'limit');

/** For a title, when a file that a fix brings into the prompt does not all fit. */
export function whatIsCut(file: InputFile | undefined): string | undefined {
  const isCut = file && cutIn(file).length > 0;
  return isCut ? `a limit then cuts ${describeText([file], cutIn)} of it` : undefined;
}

export function whatRemainsCut(assembly: Assembly): string {
  const isCut = totalOmitted(assembly, 'limit') > 0;
  return isCut ? `${describeText(assembly.files, cutIn)} still cut` : 'nothing is cut';
}

/** What the file loses after the changes and did not lose before, leaving aside inserted text. */
function newlyLost(file: InputFile, before: Assembly, change: FileEdit | undefined): number {
  const lost = omitted(file, 'limit', 'filtered');
  const old = fileAt(before, file.path);
  if (lost.length === 0 || !old?.source) return 0;
  const { text } = old.source;
  const atOldOffsets = change ? sourceSpans(select(edited(change), lost)) : lost;
  const added = subtract(atOldOffsets, omitted(old, 'limit', 'filtered'));
  return totalLength(added.filter((span) => !isBlank(textAt(text, span))));
}

/** `allowance` is what a file that was cut already may lose besides. */
export function whyNewlyCut({ changes, outcomes }: Simulation, allowance = 0): string | undefined {
  for (const { session, before, after } of outcomes) {
    for (const file of after.files) {
      const change = changes.find(({ path }) => path === file.path);
      const size = newlyLost(file, before, change);
      if (size <= (fileAt(before, file.path)?.status === 'truncated' ? allowance : 0)) continue;
      const whose = session === 'main' ? '' : ` for ${SESSION_NAMES[session]}`;
      return `It would cut ${countOf(size, 'characters')} from ${file.title}${whose}.`;
    }
  }
  return undefined;
}

/** Text may move only to a file whose readers all read the file that it came from. */
export function whyExposed(
  { outcomes }: Simulation,
  from: InputFile,
  to: string,
): string | undefined {
  const exposed = outcomes.find(
    ({ before, after }) => !isRead(fileAt(before, from.path)) && isRead(fileAt(after, to)),
  );
  if (!exposed || from.path === to) return undefined;
  const readers = capitalise(SESSION_NAMES[exposed.session]);
  return `${readers} would get text from ${from.title} that is not sent there now.`;
}

/** Rewrites the end of the first changed file, where moved text lands, and compares stable parts. */
export function whyStillCached({ prompt, changes, outcomes }: Simulation): string | undefined {
  const [destination, ...others] = changes;
  if (!destination) return undefined;
  const end = destination.source?.text.length ?? 0;
  const rewritten = { ...destination, edits: [...destination.edits, insertion(end, REWRITE)] };
  const later = discoverWith(prompt, [rewritten, ...others]);
  const fingerprint = (assembly: Assembly): string => fingerprintOf({ ...prompt, assembly });
  const changed = outcomes.find(
    ({ session, after }) => fingerprint(later.assemble(session)) !== fingerprint(after),
  );
  if (!changed) return undefined;
  const cut = later.assemble(changed.session).files.find((file) => {
    const earlier = fileAt(changed.after, file.path);
    const cutOf = (each?: InputFile): string => JSON.stringify(each && omitted(each, 'limit'));
    return cutOf(file) !== cutOf(earlier);
  });
  const cause = cut ? `, because the cut in ${cut.title} follows its length` : '';
  return `Changing the moved text would still change the cached part${cause}.`;
}
