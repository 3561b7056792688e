import type { Finding } from '../finding';
import { changedSections, changesIn, isActive } from '../history';
import type { Subject } from '../inspect';
import { linesOf } from '../text/lines';
import { trimSpan } from '../text/spans';
import { abbreviate } from '../text/wording';
import { withoutValues } from '../volatility/shape';

const FEWEST_MISSES = 4;
const SMALLEST_SHARE = 0.1;
const MOST_FINDINGS = 5;

/** Text that history shows to keep spoiling the cache, and that still would. */
export function frequentlyEdited(subject: Subject): Finding[] {
  const { history, discovery } = subject;
  if (!history) return [];
  const changes = changesIn(history);
  const enough = Math.max(FEWEST_MISSES, SMALLEST_SHARE * changes);
  return changedSections(subject)
    .filter(({ thread, isCached }) => isCached && thread.misses.length >= enough)
    .filter(({ thread }) => isActive(history, thread))
    .slice(0, MOST_FINDINGS)
    .map(({ thread, file, source, title, spans: [first], movable }) => {
      const lines = linesOf(source);
      const what = thread.isLog
        ? 'This log grew'
        : `This ${thread.lineKeys ? 'line' : 'text'} changed`;
      return {
        code: 'frequently-edited',
        severity: 'information',
        path: file.path,
        span: trimSpan(source.text, lines.content(lines.lineAt(first.start))),
        movable,
        message: `${what} in ${thread.misses.length} of the last ${changes} changes to the prompt. ${discovery.caching.cost}`,
        match: abbreviate(withoutValues(title.replace(/ and \d+ more$/, '')), 60),
      };
    });
}
