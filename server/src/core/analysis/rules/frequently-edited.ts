import type { Finding } from '../../model/finding';
import { recentOf, sectionsChangedIn, changesIn, isActive, type RuleContext } from '../history';
import { linesOf } from '../../base/text/lines';
import { trimSpan } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import { withoutValues } from '../volatility/shape';
import { costAndCure } from './volatile-in-stable';

const MIN_MISSES = 4;
const SMALLEST_SHARE = 0.1;
const MAX_FINDINGS = 5;

/** Text that history shows to keep spoiling the cache, and that still would. */
export function frequentlyEdited(prompt: RuleContext): Finding[] {
  if (!prompt.history) return [];
  const history = recentOf(prompt.history);
  const changes = changesIn(history);
  const enough = Math.max(MIN_MISSES, SMALLEST_SHARE * changes);
  return sectionsChangedIn(history, prompt)
    .filter(({ sectionHistory, isCached }) => isCached && sectionHistory.misses.length >= enough)
    .filter(({ sectionHistory }) => isActive(history, sectionHistory))
    .slice(0, MAX_FINDINGS)
    .map(({ sectionHistory, file, source, title, spans: [first], movable }) => {
      const lines = linesOf(source);
      const what = sectionHistory.isLog
        ? 'This log grew'
        : `This ${sectionHistory.lineKeys ? 'line' : 'text'} changed`;
      return {
        code: 'frequently-edited',
        severity: 'information',
        path: file.path,
        span: trimSpan(source.text, lines.content(lines.lineAt(first.start))),
        movable,
        message: `${costAndCure(prompt)} ${what} in ${sectionHistory.misses.length} of the last ${changes} changes to the prompt.`,
        match: abbreviate(withoutValues(title.replace(/ and \d+ more$/, '')), 60),
      };
    });
}
