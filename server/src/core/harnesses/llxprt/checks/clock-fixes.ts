import type { Finding } from '../../../finding';
import { inOrder, labelled, removal } from '../../../fixes/excerpt';
import { disabledFix, edited, insertion, type FileEdit, type Fix } from '../../../fixes/fix';
import { tryOut, type Outcome } from '../../../fixes/proof';
import { unitsOf } from '../../../fixes/units';
import type { Subject } from '../../../inspect';
import type { Assembly } from '../../../model';
import { bodyText } from '../../../prompt';
import { fileAt, sentSpans } from '../../../sent';
import { lineEndOf } from '../../../text/lines';
import { overlaps, type Span } from '../../../text/spans';
import { textOf } from '../../../text/traced';
import { RELEASE } from '../identity';
import type { Resolution } from '../prompts/resolve';
import type { Use } from '../prompts/template';
import { LAUNCH_TIME } from '../prompts/variables';
import { clocksIn, earlyClocks, ownTemplates, type OwnTemplate } from './early-clock';

/** The destination comes first. */
function moveEdits(from: OwnTemplate, units: readonly Span[], to: OwnTemplate): FileEdit[] {
  const removals = inOrder(units.map((unit) => removal(from.source, unit)));
  const leaving = { path: from.path, source: from.source, edits: removals };
  const remaining = from === to ? textOf(edited(leaving)) : to.source.text;
  const lineEnd = lineEndOf(to.source.text);
  const gap = lineEnd.repeat(remaining.endsWith('\n') ? 1 : 2);
  const moved = labelled({ file: from, source: from.source, units }, lineEnd);
  const arrival = insertion(to.source.text.length, gap + moved);
  return from === to
    ? [{ ...leaving, edits: [...removals, arrival] }]
    : [{ path: to.path, source: to.source, edits: [arrival] }, leaving];
}

const sentLines = ({ sections }: Assembly): string[] =>
  sections
    .flatMap((section) => (section.kind === 'file' ? bodyText(section).split('\n') : []))
    .map((line) => line.trim())
    .filter(Boolean);

function whyNotLate({ before, after }: Outcome): string | undefined {
  const sent = new Set(sentLines(after));
  if (!sentLines(before).every((line) => sent.has(line))) {
    return 'The model would not get the same text from there.';
  }
  const silenced = after.files.find(
    ({ path, exclusion }) => exclusion?.isFault && !fileAt(before, path)?.exclusion?.isFault,
  );
  if (silenced) return `Nothing would be left of ${silenced.title}.`;
  const isBetter = earlyClocks(after).length < earlyClocks(before).length;
  return isBetter ? undefined : 'It would still come before your other text.';
}

/** When the destination is sent, if that is less often than the file that the text leaves. */
function narrowing(from: Resolution | undefined, to: Resolution | undefined): string {
  if (!to || from === to) return '';
  const { slot, winner } = to;
  const isNarrower = winner.level !== 'base' && winner.level !== from?.winner.level;
  const conditions = [slot.condition, isNarrower && `with this ${winner.level}`];
  return ` (sent only ${conditions.filter(Boolean).join(', ')})`;
}

function moveLate(
  subject: Subject,
  resolutions: readonly Resolution[],
  from: OwnTemplate,
  { span }: Use,
): Fix {
  const to = ownTemplates(subject.assembly).at(-1) ?? from;
  const won = ({ path }: OwnTemplate): Resolution | undefined =>
    resolutions.find(({ winner }) => winner.path === path);
  const title = `Move to the end of ${to.title}${narrowing(won(from), won(to))}`;
  const changes = moveEdits(from, unitsOf(from.source, [span], undefined), to);
  const reason = tryOut(subject, changes).outcomes.map(whyNotLate).find(Boolean);
  return reason ? disabledFix(title, reason) : { title, changes, isPreferred: true };
}

/** The vendor's advice, which dates from when `CURRENT_*` changed on every request. */
function swapForLaunchTime(subject: Subject, file: OwnTemplate, { name, span }: Use): Fix {
  const gain =
    name === 'CURRENT_DATE'
      ? 'that is worse: it changes at every launch, not daily'
      : 'it only survives a model switch, and still changes at every launch';
  const text = `{{${LAUNCH_TIME}}}`;
  const title = `Use ${text}, as the vendor advises (in ${RELEASE} ${gain})`;
  const { path, source } = file;
  const changes = [{ path, source, edits: [{ span, text }] }];
  const works = tryOut(subject, changes).outcomes.every(({ after }) => {
    const use = clocksIn(fileAt(after, path) ?? file).find((each) => overlaps(each.span, span));
    return (
      use?.name === LAUNCH_TIME && sentSpans(after, path).some((sent) => overlaps(sent, use.span))
    );
  });
  return works ? { title, changes } : disabledFix(title, 'The time would not reach the model.');
}

export function clockFixes(
  subject: Subject,
  resolutions: readonly Resolution[],
  { path, span }: Finding,
): Fix[] {
  const clock = earlyClocks(subject.assembly).find(
    ({ file, use }) => file.path === path && use.span.start === span.start,
  );
  if (!clock) return [];
  const { file, use } = clock;
  const swap = use.name === LAUNCH_TIME ? [] : [swapForLaunchTime(subject, file, use)];
  return [moveLate(subject, resolutions, file, use), ...swap];
}
