import { anyOf, pattern, wordCount } from './patterns';
import { TIME_MARKS } from './shape';
import { COMMAND, RULE, SAMPLE } from './vocabulary/standing';
import { CARRIED_OUT, LATEST, NOW } from './vocabulary/time';
import { OUTCOME } from './vocabulary/work';

/** One sentence or field of a line's shape. */
export interface Statement {
  readonly text: string;
  /** The text with no remarks in brackets. */
  readonly gist: string;
  /** Empty unless the statement has the form "label: value". */
  readonly label: string;
  /** The whole text when there is no label. */
  readonly value: string;
}

const BREAK = new RegExp(
  anyOf(
    / (?<=(?:[^\s.]{2}|[^a-z.])[.!?] )|; ?|。/,
    pattern` [·•|] (?![${TIME_MARKS}])`,
    /, (?=[a-z ]{2,30}[:=])/,
    /(?:,| [—–-]) (?=do not|don't|please|bitte|so )/,
  ).source,
);
const LABELLED = pattern`^([^:=—→]{1,60}?)(?: ?[:=—→]| [–-] | \.{3,}) ?(.*)$`.cuedBy(
  /[:=—→–-]|\.\./,
);
const OPENS_WITH_COMMAND = pattern`^(?:please |only |then )?${anyOf(
  pattern`${COMMAND} (?![#\d]|(?:id|count|to message)\b|(?:that )?(?:it is|it's|today is))`,
  // Before an article, a word with no ending is most likely a verb.
  pattern`(?!${OUTCOME})[a-z]{5,}(?<!ing|ed|ly|s|t|after|since|through|before) (?:the|an?|your|them) `,
)}`;
const CLOSING_NOTE = pattern`(?:\(| ?[—–→|] ?| - |\. )(${anyOf(CARRIED_OUT, LATEST, NOW)}[^()]{1,40})\)?$`;
const GENERALISATION =
  /^(?:an?|any\w*|the number of) [^:]*\b(?:is|are|counts?|gets?)\b|\bis (?:better|fine|not|discouraged)\b/;
const LONGEST_LABEL = 8;

function statementOf(text: string): Statement {
  const gist = (text.includes('(') ? text.replace(/(?<=.)\([^()]*\)/g, '') : text).trim();
  const { 1: label, 2: value = '' } = LABELLED.exec(text) ?? [];
  const hasLabel = label !== undefined && wordCount(label) <= LONGEST_LABEL;
  return hasLabel ? { text, gist, label, value } : { text, gist, label: '', value: text };
}

/** "Check the inbox" is an order, but "Check interval: 5" is a label. */
const isOrder = ({ text, gist, label }: Statement): boolean =>
  RULE.test(gist) ||
  GENERALISATION.test(gist) ||
  SAMPLE.test(text) ||
  (OPENS_WITH_COMMAND.test(text) && (label === '' || wordCount(label) > 3));

/** A table's row reads as a label, its first cell, and a value. */
export const withoutCellBorders = (shape: string): string =>
  shape.startsWith('|') ? shape.replace(/^\| ?| ?\|$/g, '').replace(/ ?\| ?/, ': ') : shape;

/** A line of JSON reads as fields. */
const withoutBraces = (text: string): string =>
  text.startsWith('{') || ' },'.includes(text.slice(-1))
    ? text.replace(/^\{ ?| ?\}?,?$/g, '')
    : text;

export interface Statements {
  /** Up to the first rule or order, since the rest of the line only elaborates on that. */
  readonly stated: readonly Statement[];
  /** A note kept at the end of an order, as in "Check the inbox (done 13:05)". */
  readonly note: readonly Statement[];
}

export function statementsOf(shape: string): Statements {
  const all = withoutBraces(withoutCellBorders(shape))
    .split(BREAK)
    .filter(Boolean)
    .map(statementOf);
  const firstOrder = all.findIndex(isOrder);
  if (firstOrder < 0) return { stated: all, note: [] };
  const note = CLOSING_NOTE.exec(shape)?.[1];
  return {
    stated: all.slice(0, firstOrder),
    note: (note && !SAMPLE.test(shape) ? [statementOf(note)] : []).filter((each) => !isOrder(each)),
  };
}
