import { anyOf, terms } from '../patterns';
import { RULE, SAMPLE } from '../vocabulary/standing';

const PLACEHOLDER = new RegExp(
  anyOf(
    /\{\{[^{}]{1,120}\}\}/,
    /\{%[^{}]{1,120}%\}/,
    /<%[^<>]{1,120}%>/,
    /[$#]\{[^{}]{1,80}\}/,
    /\$\([^()]{1,80}\)/,
    /\{[A-Za-z_][\w.:%-]{1,40}\}/,
    /%[A-Za-z_]{3,40}%/,
    /\$[A-Z_]{3,40}\b/,
    /\[\[[A-Z_]{3,40}\]\]/,
    /__[A-Z_]{3,40}__/,
    /@@?[A-Z_]{3,40}@/,
    /<<[A-Za-z_]{3,40}>>/,
  ).source,
  'g',
);

/** Unlike a name, a path or a key, these differ from one request to the next. */
const CHANGING_NAME = terms`
  date, time(?!.?(?:zone|out)), datetime, timestamp, ts, now, utcnow, today, weekday, day of week,
  clock, uptime, [a-z]+ed at, current(?! (?:dir|path)), last(?! name), latest, recent, pending,
  (?:session|run|request|trace|conversation|message|turn|thread).?(?:id|count|number|start),
  count, remaining, unread, weather, battery, balance, random, uuid, nonce,
  hour, user location, geo, user (?:input|query), sender, incoming, inbound, message, history, retrieved, memories, events, agenda, inbox,
  datum, uhrzeit, heute, jetzt, fecha, hora, hoy, ahora,
  日期, 时间, 当前, 天[气気], 日時, 時刻, 日付, 現在
`;
/** A template engine runs anew each time, so its variables change unless they name a constant. */
const ENGINE_SYNTAX = /^(?:\{\{|\{%|<%=)[- ]*#?[a-z](?!\w*:)/;
const LASTING_NAME = terms`
  ~name, persona, tone, role, agent, bot, assistant, owner, company, org~, project, product, version, time ?zone, tz,
  locale, language, home, path, dir, root, workspace, url, host, port, email, token, key, secrets?,
  password, env, placeholder, variable, var, value, end~, else, raw
`;

/** The line tells the model what a name or another program's template looks like. */
const DESCRIBES_A_FORM = terms`
  patterns?, placeholders?, variables?, named?(?!:), literal~, tokens? (?:is|are), expands?,
  jinja~, workflows?, handlebars, mustache, liquid, substitut~, replaced?, unrendered, platzhalter, marcador~, 命名, 占位符, 变量, プレースホルダー?, 変数
`;

const asWords = (placeholder: string): string =>
  placeholder.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();

function isChanging(placeholder: string): boolean {
  const name = asWords(placeholder);
  if (CHANGING_NAME.test(name)) return true;
  return ENGINE_SYNTAX.test(placeholder) && !LASTING_NAME.test(name);
}

/** A label's whole value is often set as code, and is meant to be filled all the same. */
const isInCode = (before: string): boolean =>
  before.split('`').length % 2 === 0 && !/^[^`]{0,40}(?::\**|\bis) `$/.test(before);

const isQuoted = (before: string): boolean => /\s["“][^"”]*$/.test(before) && RULE.test(before);

const isInPath = (before: string, after: string): boolean =>
  /[/\\][\w-]*$/.test(before) || /^[\w-]*(?:\/|\.[a-z]{2,4}\b)/.test(after);

/** Whether the line holds a template variable for something that differs on each request. */
export function hasChangingPlaceholder(line: string): boolean {
  if (!/[{%$@]|\[\[|__|<</.test(line)) return false;
  const isFilled = Array.from(line.matchAll(PLACEHOLDER)).some(({ 0: placeholder, index }) => {
    if (!isChanging(placeholder)) return false;
    const before = line.slice(0, index);
    const after = line.slice(index + placeholder.length);
    return !isInCode(before) && !isQuoted(before.toLowerCase()) && !isInPath(before, after);
  });
  if (!isFilled) return false;
  const prose = line.replace(PLACEHOLDER, '').toLowerCase();
  return !SAMPLE.test(prose) && !DESCRIBES_A_FORM.test(prose);
}
