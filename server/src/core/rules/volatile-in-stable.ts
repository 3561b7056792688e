import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { sentSpans } from '../prompt';
import { redact } from '../secrets';
import { overlaps, textAt } from '../text/spans';
import { abbreviate } from '../text/wording';
import { volatileTextIn, type VolatileKind } from '../volatility';
import { withoutValues } from '../volatility/shape';

const COST =
  'It is above the cache boundary, so each change makes the provider read the stable prompt again.';

const NAMES: Record<Exclude<VolatileKind, 'placeholder'>, string> = {
  stamp: 'This looks like a time stamp that is rewritten often.',
  clock: 'This states the present date or time, so it must be rewritten to stay true.',
  counter: 'This looks like a counter that keeps changing.',
  reading: 'This looks like a live reading that keeps changing.',
  id: 'This looks like an id that is new for each run.',
  status: 'This looks like a status that is rewritten as work goes on.',
  log: 'This looks like a log that keeps growing.',
};

/** Text above the boundary that looks rewritten often or filled per request. */
export function volatileInStable({ assembly, harness }: Subject): Finding[] {
  return assembly.files.flatMap(({ path, source, role, status }) => {
    if (!source || role !== 'instructions' || (status !== 'whole' && status !== 'truncated'))
      return [];
    const found = volatileTextIn(source);
    const stable = found.length > 0 ? sentSpans(assembly, path, 'stable') : [];
    return found
      .filter(({ span }) => stable.some((each) => overlaps(each, span)))
      .map(({ kind, span, unit }): Finding => ({
        code: 'volatile-in-stable',
        severity: kind === 'log' || kind === 'status' ? 'information' : 'warning',
        path,
        span,
        unit,
        message:
          kind === 'placeholder'
            ? `${harness.name} fills no placeholders, so this is sent as typed unless a script fills it. If one does, each new value makes the provider read the stable prompt again.`
            : `${NAMES[kind]} ${COST}`,
        match: abbreviate(withoutValues(redact(textAt(source.text, span))), 60),
      }));
  });
}
