import { volatileTextIn } from '../../server/src/core/volatility';

/** The findings in a text, with the text of each span and unit. */
export const find = (text) =>
  volatileTextIn({ text, isUtf8: true }).map(({ kind, span, unit }) => ({
    kind,
    line: text.slice(span.start, span.end),
    unit: unit && text.slice(unit.start, unit.end),
  }));

export const kindsIn = (text) => find(text).map(({ kind }) => kind);
