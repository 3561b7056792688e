// What one line's own text shows.
import { memoizeText } from '../../base/memoize';
import { allOf, pattern } from './patterns';
import { DATE, shapeOf, TIME, WEEKDAY } from './shape';
import * as words from './words';

export type VolatileKind =
  'stamp' | 'clock' | 'id' | 'placeholder' | 'number' | 'status' | 'date' | 'log';

/** How strongly the wording alone says that text changes. Most `possible` text never does. */
export type Confidence = 'certain' | 'likely' | 'possible';

export interface Form {
  readonly kind: VolatileKind;
  readonly confidence: Confidence;
}

const { LATEST, MEASURE, NOW, PER_REQUEST, PRESENT, REWRITTEN, ROUTINE, RULE, RUN, SAMPLE } = words;

const MARK = `[${DATE}${TIME}${WEEKDAY}]`;
/** What may stand between a label and its date, or between a date and its time. */
const LINK =
  /(?:[ :=,.'([@~—–|/_·-]|\b(?:on|at|the|is|am|um|de[nr]|el|a las?|[ecmp][sd]t|jst|(?:utc|gmt)(?:[+−-]\d\d?)?)\b|[à于於是为は]){0,8}/;
const MOMENT = pattern`${MARK}(?:\)?${LINK}${MARK}){0,3}`;
const OPENING = /^[([{|—–=~ -]{0,6}/;
const CLOSING = /[ .。,)\]}'|—–=-]*$/;
/** An author or a remark in brackets leaves a stamp a stamp. */
const REMARK = /(?:,? (?:by|via|von|por) [^,.;:ⒹⓉⓌ]{1,40})?(?: ?\([^()]{0,40}\))?/;
const QUALIFIER = pattern`(?:时间|時間|日期|日時|時刻|日| (?:date|time|at|on))?${REMARK}`;

const UPDATE_LABEL = pattern`${OPENING}(?:${LATEST}[ _-]?)?${REWRITTEN}${QUALIFIER}`;
const ROUTINE_LABEL = pattern`${OPENING}${LATEST} ?(?:[a-z]+ )?${ROUTINE}${QUALIFIER}`;
const CLOCK_LABEL = pattern`${OPENING}(?:the )?${PRESENT}${QUALIFIER}`;
const ONLY_A_MOMENT = pattern`^${LINK}${MOMENT}${REMARK}${CLOSING}`;
const BARE_MOMENT = pattern`^${LINK}${MOMENT}${CLOSING}`;
/** After a colon, anything that starts like a date will do, so no spelling is missed. */
const A_VALUE = pattern`^ ?[:=|] ?(?:(?:the|den|el) )?(?:(?!yy|jj|aaaa|dd|mm)\S{1,12} )?\S{0,4}?(?:\d|${MARK}|today|yesterday|noon|heute|hoy|今)`;
const HAS_MOMENT = pattern`[${DATE}${TIME}]`;

/** It has a digit, and is no stand-in such as "abc123". */
const TOKEN = /(?!\S*(?:xxx|1234|abc123|0000))(?=[\w.-]*[\dⒹ])[\w.ⒹⓉ-]{6,}/;
const RUN_ID = pattern`${OPENING}(?:(?:this|current) ${RUN}(?:[ _-]?id)?|${RUN}[ _-]?id|id de ${RUN}) ?[:=|] ?${TOKEN}${REMARK}${CLOSING}`;
const STATUS_LINE = pattern`^${words.STATUS}: ?[^ Ⓠ([<_.…]`;
const LABELLED_NUMBER = /^[^:]{1,60}: ?[~$€£¥+-]?\d/;

/** More than this is prose, where a value is seldom kept up to date. */
const MAX_REPORT_LENGTH = 90;
const MAX_TEMPLATE_LENGTH = 2000;

const ENGINE_VARIABLE = /\{\{[^{}]{1,120}\}\}|<%=[^<>]{1,120}%>|\$\{[^{}]{1,80}\}|%[A-Z_]{3,40}%/;
/** People write these too, for a blank that the model is to fill. */
const LOOSE_VARIABLE = /\{[A-Za-z_][\w.:%-]{1,40}\}|\$\([^()]{1,80}\)|\$[A-Z_]{3,40}\b/;
const VARIABLES = allOf(ENGINE_VARIABLE, LOOSE_VARIABLE);
/** Code, a quotation, a link's target, or a path. */
const MENTIONS = allOf(
  /`[^`]*`|"[^"]*"(?![^{}]{0,40}\}\})|\]\([^()]*\)|[/\\]\S*|\}\}?[\w-]{0,40}[/.]\w/,
);
/** "due_date" is a date too, but need not change. */
const OF_THIS_REQUEST = pattern`^\W*(?:(?:current|local|system|utc) ?)?${PER_REQUEST}`;

const asWords = (variable: string): string =>
  variable.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();

function placeholderIn(line: string, shape: string): Form | undefined {
  const isClock = CLOCK_LABEL.test(shape);
  const variables = (isClock ? line : line.replace(MENTIONS, ' ')).match(VARIABLES) ?? [];
  const changing = variables.filter((each) => PER_REQUEST.test(asWords(each)));
  if (changing.length === 0 || SAMPLE.test(shape)) return undefined;
  const isFilled = (each: string): boolean =>
    ENGINE_VARIABLE.test(each) && OF_THIS_REQUEST.test(asWords(each));
  return {
    kind: 'placeholder',
    confidence: isClock || changing.some(isFilled) ? 'certain' : 'likely',
  };
}

/** A date and a time, and no more. */
const isBareMoment = (shape: string): boolean =>
  shape.includes(DATE) && shape.split(TIME).length === 2 && BARE_MOMENT.test(shape);

/** Whether the label opens the line, and has a moment for its value. */
function states(label: RegExp, shape: string, allowsMore: (label: string) => boolean): boolean {
  const opening = label.exec(shape)?.[0];
  if (opening === undefined) return false;
  const rest = shape.slice(opening.length);
  const value = A_VALUE.exec(rest)?.[0];
  return ONLY_A_MOMENT.test(rest) || (!!value && allowsMore(opening) && !RULE.test(value));
}

function certainKindOf(shape: string): VolatileKind | undefined {
  // "Updated: 4 May, moved to pnpm" dates a note, which stays. "Last updated" is replaced.
  if (isBareMoment(shape) || states(UPDATE_LABEL, shape, (label) => LATEST.test(label))) {
    return 'stamp';
  }
  if (states(CLOCK_LABEL, shape, () => true)) return 'clock';
  if (states(ROUTINE_LABEL, shape, () => false)) return 'stamp';
  return RUN_ID.test(shape) ? 'id' : undefined;
}

function likelyKindOf(shape: string): VolatileKind | undefined {
  if (shape.length > MAX_REPORT_LENGTH || RULE.test(shape) || SAMPLE.test(shape)) return undefined;
  if (STATUS_LINE.test(shape)) return 'status';
  const lead = shape.slice(0, Math.max(0, shape.search(HAS_MOMENT)));
  if (lead && PRESENT.test(lead)) return 'clock';
  if (lead && LATEST.test(lead) && (REWRITTEN.test(lead) || ROUTINE.test(lead))) return 'stamp';
  if (shape.includes(TIME) && UPDATE_LABEL.test(lead)) return 'stamp';
  if (shape.includes(DATE) || !LABELLED_NUMBER.test(shape)) return undefined;
  return NOW.test(shape) || MEASURE.test(shape) ? 'number' : undefined;
}

const cachedFormOf = memoizeText(50_000, (line): Form | undefined => {
  const shape = shapeOf(line);
  const placeholder = /[{%$]/.test(line) ? placeholderIn(line, shape) : undefined;
  if (placeholder) return placeholder;
  const certain = certainKindOf(shape);
  if (certain) return { kind: certain, confidence: 'certain' };
  const likely = likelyKindOf(shape);
  if (likely) return { kind: likely, confidence: 'likely' };
  if (HAS_MOMENT.test(shape)) return { kind: 'date', confidence: 'possible' };
  return LABELLED_NUMBER.test(shape) ? { kind: 'number', confidence: 'possible' } : undefined;
});

/** Most lines are prose with no label, number or variable. */
const MAY_HOLD_VALUE = /[\d０-９:：{%$今]|(?:today|heute|hoy) [ie]s/i;

export const formOf = (line: string): Form | undefined =>
  MAY_HOLD_VALUE.test(line) ? cachedFormOf(line.slice(0, MAX_TEMPLATE_LENGTH)) : undefined;
