import type { Finding } from '../finding';
import { isLongUnchanged } from '../history/unchanged';
import type { SourceText } from '../host';
import type { Subject } from '../inspect';
import { redact } from '../secrets';
import { sentSpans } from '../sent';
import { textAt } from '../text/spans';
import { abbreviate } from '../text/wording';
import { volatileTextWithin, type VolatileKind, type VolatileText } from '../volatility';
import { withoutValues } from '../volatility/shape';

const NAMES: Record<Exclude<VolatileKind, 'placeholder'>, string> = {
  stamp: 'This looks like a time stamp that is rewritten often.',
  clock: 'This states the present date or time, so it must be rewritten to stay true.',
  counter: 'This looks like a counter that keeps changing.',
  reading: 'This looks like a live reading that keeps changing.',
  id: 'This looks like an id that is new for each run.',
  status: 'This looks like a status that is rewritten as work goes on.',
  log: 'This looks like a log that keeps growing.',
};

/** Also for a harness to use on stable text that is in no instruction file. */
export function volatileFinding(
  { harness, discovery: { caching } }: Subject,
  { path, source }: { path: string; source: SourceText },
  { kind, span, unit }: VolatileText,
): Finding {
  return {
    code: 'volatile-in-stable',
    severity: caching.isMild || kind === 'log' || kind === 'status' ? 'information' : 'warning',
    path,
    span,
    unit,
    message:
      kind === 'placeholder'
        ? `${harness.name} fills no placeholders here, so this is sent as typed unless a script fills it. If one does, each new value makes the provider read the stable prompt again.`
        : `${NAMES[kind]} ${caching.cost}`,
    match: abbreviate(withoutValues(redact(textAt(source.text, span))), 60),
  };
}

/** Text in the stable zone that looks rewritten often or filled per request. */
export function volatileInStable(subject: Subject): Finding[] {
  const { assembly, history } = subject;
  return assembly.files.flatMap(({ path, source, role, template }) => {
    const stable = source && role === 'instructions' ? sentSpans(assembly, path, 'stable') : [];
    if (!source || stable.length === 0) return [];
    // A harness that fills a file's variables knows how often each one changes, and says so itself.
    const isFilled = ({ span }: VolatileText): boolean =>
      template !== undefined && textAt(source.text, span).includes(template.opening);
    // A placeholder is filled on its way to the model, which no history would show.
    const isDisproved = ({ kind, span, unit = span }: VolatileText): boolean =>
      kind !== 'placeholder' &&
      isLongUnchanged(history?.versions ?? [], path, textAt(source.text, unit));
    return volatileTextWithin(source, stable)
      .filter((found) => !isFilled(found) && !isDisproved(found))
      .map((found) => volatileFinding(subject, { path, source }, found));
  });
}
