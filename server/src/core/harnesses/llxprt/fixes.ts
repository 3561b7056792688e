// Fixes for a clock that comes early in the prompt.
import type { Host } from '../../base/files/host';
import { asSource } from '../../base/text/source';
import { departure, gapAfter, labelled } from '../../analysis/fixes/excerpt';
import { simulate, type SessionOutcome } from '../../analysis/fixes/proof';
import { unitsOf } from '../../analysis/fixes/units';
import { lineEndOf } from '../../base/text/lines';
import { overlaps, type Span } from '../../base/text/spans';
import { textOf } from '../../base/text/traced';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Assembly } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, edited, insertion, type FileEdit, type Fix } from '../../model/fix';
import { fileAt, sentSpans } from '../../model/queries';
import { bodyText } from '../../model/render';
import { clocksIn, earlyClocks, ownTemplates, type OwnTemplate } from './checks/early-clock';
import type { Resolution } from './prompts/resolve';
import type { VariableUse } from './prompts/template';
import { LAUNCH_TIME } from './prompts/variables';
import { RELEASE } from './stock/built-ins';

/** The destination comes first. */
function moveEdits(
  host: Host,
  from: OwnTemplate,
  units: readonly Span[],
  to: OwnTemplate,
): FileEdit[] {
  const excerpt = { file: from, source: from.source, units };
  const destination = { host, path: to.path };
  const removals = departure(excerpt, destination);
  const leaving = { path: from.path, source: from.source, edits: removals };
  const remaining = from === to ? asSource(textOf(edited(leaving))) : to.source;
  const lineEnd = lineEndOf(to.source.text);
  const added = gapAfter(remaining, lineEnd) + labelled(excerpt, lineEnd, destination);
  const arrival = insertion(to.source.text.length, added);
  return from === to
    ? [{ ...leaving, edits: [...removals, arrival] }]
    : [{ path: to.path, source: to.source, edits: [arrival] }, leaving];
}

const sentLines = ({ sections }: Assembly): string[] =>
  sections
    .flatMap((section) => (section.kind === 'file' ? bodyText(section).split('\n') : []))
    .map((line) => line.trim())
    .filter(Boolean);

function whyNotLate({ before, after }: SessionOutcome): string | undefined {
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
  prompt: ResolvedPrompt,
  resolutions: readonly Resolution[],
  from: OwnTemplate,
  { span }: VariableUse,
): Fix {
  const to = ownTemplates(prompt.assembly).at(-1) ?? from;
  const won = ({ path }: OwnTemplate): Resolution | undefined =>
    resolutions.find(({ winner }) => winner.path === path);
  const title = `Move to the end of ${to.title}${narrowing(won(from), won(to))}`;
  const changes = moveEdits(prompt.host, from, unitsOf(from.source, [span], undefined), to);
  const reason = simulate(prompt, changes).outcomes.map(whyNotLate).find(Boolean);
  return reason ? disabledFix(title, reason) : { title, changes, grade: 'unsafe' };
}

/** The vendor's advice, which dates from when `CURRENT_*` changed on every request. */
function swapForLaunchTime(
  prompt: ResolvedPrompt,
  file: OwnTemplate,
  { name, span }: VariableUse,
): Fix {
  const gain =
    name === 'CURRENT_DATE'
      ? 'that is worse: it changes at every launch, not daily'
      : 'it only survives a model switch, and still changes at every launch';
  const text = `{{${LAUNCH_TIME}}}`;
  const title = `Use ${text}, as the vendor advises (in ${RELEASE} ${gain})`;
  const { path, source } = file;
  const changes = [{ path, source, edits: [{ span, text }] }];
  const works = simulate(prompt, changes).outcomes.every(({ after }) => {
    const use = clocksIn(fileAt(after, path) ?? file).find((each) => overlaps(each.span, span));
    return (
      use?.name === LAUNCH_TIME && sentSpans(after, path).some((sent) => overlaps(sent, use.span))
    );
  });
  return works ? { title, changes } : disabledFix(title, 'The time would not reach the model.');
}

export function clockFixes(
  prompt: ResolvedPrompt,
  resolutions: readonly Resolution[],
  { path, span }: Finding,
): Fix[] {
  const clock = earlyClocks(prompt.assembly).find(
    ({ file, use }) => file.path === path && use.span.start === span.start,
  );
  if (!clock) return [];
  const { file, use } = clock;
  const swap = use.name === LAUNCH_TIME ? [] : [swapForLaunchTime(prompt, file, use)];
  return [moveLate(prompt, resolutions, file, use), ...swap];
}
