import { volatileTextIn } from '../../server/src/core/analysis/volatility';

/** What is reported with no history, with the text of each span and unit. */
export const find = (text) =>
  volatileTextIn({ text, isUtf8: true })
    .filter(({ confidence }) => confidence !== 'possible')
    .map(({ kind, confidence, span, unit }) => ({
      kind,
      confidence,
      line: text.slice(span.start, span.end),
      unit: unit && text.slice(unit.start, unit.end),
    }));

export const certainIn = (text) => find(text).filter(({ confidence }) => confidence === 'certain');

export const kindsIn = (text) => find(text).map(({ kind }) => kind);
