import { redact } from '../../base/syntax/secrets';
import type { SourceText } from '../../base/text/source';
import { overlaps, textAt } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import type { Finding } from '../../model/finding';
import { sentSpans } from '../../model/queries';
import { recentOf, type RuleContext } from '../history';
import { textHistoryOf, type TextHistory } from '../history/text-history';
import { volatileTextWithin, type VolatileText } from '../volatility';
import type { VolatileKind } from '../volatility/forms';
import { withoutValues } from '../volatility/shape';

const LOOKS: Record<Exclude<VolatileKind, 'placeholder'>, string> = {
  stamp: 'This looks like a time stamp that is rewritten often.',
  clock: 'This states the present date or time, so it must be rewritten to stay true.',
  id: 'This looks like an id that is new for each run.',
  date: 'This date may be rewritten.',
  number: 'This looks like a number that keeps changing.',
  status: 'This looks like a status that is rewritten as work goes on.',
  log: 'This looks like a log that keeps growing.',
};

/** One rewrite is a correction. Text that does not look volatile takes more to show a habit. */
const MIN_REWRITES = { certain: 2, likely: 2, possible: 3 };

/** What changing text costs and what to do about it, as sentences. */
export const costAndCure = ({ discovery: { caching, volatilePlace } }: RuleContext): string =>
  `${caching.cost} ${volatilePlace ? 'Move it below the cache boundary.' : 'Keep it in a file that is read on demand.'}`;

/** None where the evidence is too weak. Also for a harness to use on text that is in no file. */
export function volatileFindings(
  prompt: RuleContext,
  { path, source }: { path: string; source: SourceText },
  { kind, confidence, span, unit }: VolatileText,
  past?: TextHistory,
): Finding[] {
  const { harness } = prompt;
  // A log grows, which is for `frequently-edited` to report.
  const isProved = past && kind !== 'log' && past.rewrites >= MIN_REWRITES[confidence];
  if (past?.isSettled || (confidence === 'possible' && !isProved)) return [];
  const message =
    kind === 'placeholder'
      ? `${harness.name} fills no placeholders here, so this is sent as typed unless a script fills it. If one does, each new value makes the provider read the stable prompt again.`
      : `${costAndCure(prompt)} ${isProved ? `This ${unit ? 'section' : 'line'} was rewritten in ${past.rewrites} of the last ${past.edits} edits of this file.` : LOOKS[kind]}`;
  const loudest = prompt.discovery.caching.isMild ? 'information' : 'warning';
  const severity = isProved || confidence === 'certain' ? loudest : 'hint';
  const match = abbreviate(withoutValues(redact(textAt(source.text, span))), 60);
  return [{ code: 'volatile-in-stable', severity, path, span, unit, message, match }];
}

/** Text in the stable zone that is rewritten often or filled per request, or looks so. */
export function volatileInStable(prompt: RuleContext): Finding[] {
  const { assembly, history } = prompt;
  return assembly.files.flatMap(({ path, source, role, template }) => {
    const stable = source && role === 'instructions' ? sentSpans(assembly, path, 'stable') : [];
    if (!source || stable.length === 0) return [];
    const file = { path, source };
    return volatileTextWithin(source, stable).flatMap((found) => {
      const line = textAt(source.text, found.span);
      // A harness that fills a file's variables knows how often each one changes, and says so itself.
      if (template && line.includes(template.opening)) return [];
      // A placeholder is filled on its way to the model, which no history would show.
      const past =
        history && found.kind !== 'placeholder'
          ? textHistoryOf(recentOf(history).versions, file, line, !!found.unit)
          : undefined;
      return volatileFindings(prompt, file, found, past);
    });
  });
}

/** Of `volatile-in-stable` and `frequently-edited` on one text, the first stays unless it is a hint. */
export function oneForEachText(findings: Finding[]): Finding[] {
  const edited = findings.filter(({ code }) => code === 'frequently-edited');
  if (edited.length === 0) return findings;
  const volatile = findings.filter(({ code }) => code === 'volatile-in-stable');
  const isSameText = (guess: Finding, { path, span, movable = [] }: Finding): boolean =>
    guess.path === path &&
    [span, ...movable].some((one) => overlaps(one, guess.unit ?? guess.span));
  const kept = edited.filter(
    (one) => !volatile.some((other) => other.severity !== 'hint' && isSameText(other, one)),
  );
  return findings.filter((finding) => {
    if (finding.code === 'frequently-edited') return kept.includes(finding);
    const isHint = finding.code === 'volatile-in-stable' && finding.severity === 'hint';
    return !isHint || !kept.some((one) => isSameText(finding, one));
  });
}
