import { RULE } from './line-signals';
import { anyOf, pattern, raw, words } from './patterns';
import { DATE, RELATIVE, TIME, WEEKDAY } from './shape';

const ASIDE = raw`(?: ?[(:,—–-].*| ?[${DATE}${TIME}${WEEKDAY}].*)?$`;

const STATUS_TITLE = pattern`^${anyOf(
  '(?:my )?(?:current|active|ongoing|open|running|pending|live) (?:tasks?|status|state|focus|work|context|threads?|loops|jobs?|blockers?|priorit(?:y|ies)|sprint|session|incidents?|positions?|items|follow-?ups)',
  "(?:currently )?working on(?: now)?|(?:work )?in[ -](?:progress|flight)|wip|(?:right )?now|up next|today(?:'s [a-z ]+)?|this week",
  "where (?:i|we) (?:left off|stopped|are)|what i(?:'m| am) (?:doing|working on)(?: now| right now)?|(?:session )?hand-?off(?: notes?)?|scratchpad|waiting (?:on|for)",
  'aktuelle[rs]? (?:aufgaben?|stand|status|fokus|arbeit)|in (?:arbeit|bearbeitung)|laufende (?:aufgaben|arbeiten)|offene (?:punkte|aufgaben)|heute|zwischenstand',
  '(?:tarea|estado|trabajo|enfoque)s? (?:actual(?:es)?|en curso)|en (?:curso|progreso|marcha)|(?:(?:agenda|pendientes|tareas) de )?hoy|d[oó]nde (?:lo dejé|me quedé)',
  '(?:当前|目前)(?:任务|状态|进度|进展|工作|焦点)|正在(?:进行|处理)|进行中(?:的[^ ]{2,4})?|今[日天](?:待办|安排|任务|日程)?',
  '現在の(?:タスク|作業|状[態況])|(?:作業|進行|対応)中(?:の[^ ]{2,5})?|(?:今|本)日の(?:予定|タスク)|引き継ぎ(?:メモ)?',
)}${ASIDE}`;

const LOG_TITLE = pattern`${anyOf(
  words(
    'logs?|logbook|journal|diary|recent(?:ly)?|latest|activity|(?:session|run|heartbeat|chat|conversation|trade|sync) history|daily notes|promoted|carried over',
    '[a-z]*protokoll|[a-z]*verlauf|tagebuch|logbuch|letzte|aktivitäten|registro|bitácora|diario|recientes?|actividad',
  ),
  '日[志誌记記报報]|记录|記録|ログ|履歴|最近|近期|流水',
)}`;

/** Lists of dates that are closed, planned or repeating. */
const SETTLED_TITLE = pattern`${anyOf(
  words(
    'schedule|routine|timetable|agenda|plan|itinerary|program(?:me)?|hours|rhythm|cron|calendar|holidays?|birthdays?|anniversar[a-z]+|dates|deadlines?',
    'milestones?|timeline|decisions?|lessons?|incident|outage|post-?mortem|releases?|changelog|versions?|roadmap|trip|archived?|closed|final',
    '[a-z]*plan|tagesablauf|feiertage|geburtstage|termine|entscheidungen|meilensteine|horario|rutina|festivos|cumpleaños|decisiones|hitos|fechas',
  ),
  '作息|日程|计划|安排|节假日|生日|纪念日|决[定策]|里程碑|大事记|时间线|故障|予定|日課|スケジュール|祝日|誕生日|記念日|決定|沿革|障害',
)}`;

const SAMPLE = pattern`${anyOf(
  words(
    'examples?|samples?|templates?|format|like (?:this|so)|for instance|e\\.g|beispiele?|vorlage|ejemplos?|plantilla|formato',
  ),
  '示例|例如|格式|模板|范例|例:|の例|記入例|形式|テンプレート',
)}`;

const INSTRUCTION = pattern`^${anyOf(
  words(
    'keep|use|write|list|put|record|track|note|update|check|read|ask|finish|start|report|say|tell|avoid|leave|include|describe|summari[sz]e|store|see|treat|add|mark|move',
    'schreibe?|halte|nutze|notiere|prüfe|trage|escribe|mantén|usa|anota|revisa',
  ),
  raw`请|[(<\[_]|none\b|nothing\b|n/a|tbd`,
)}`;

const STAMPED_ENTRY = pattern`^[(\[|]? ?(?:${WEEKDAY},? )?${DATE}[ ,|]*(?:${WEEKDAY} ?)?${TIME}.{3}|^\[${TIME}\].{3}`;
const DATED_ENTRY = pattern`^[(\[|]? ?(?:${WEEKDAY},? )?[${DATE}${TIME}${RELATIVE}${WEEKDAY}](?! ?[–-] ?${TIME})`;
const NUMBERED_ENTRY = pattern`^(?:${words('day|session|run|entry|heartbeat|cycle|tag|sitzung|día|sesión')} ?#?|第|#)(\d+) ?[天次回日]?目? ?[:(—–-]|^(\d+) ?[日回]目`;

export const isStatusTitle = (shape: string): boolean => STATUS_TITLE.test(shape);
export const isLogTitle = (shape: string): boolean =>
  LOG_TITLE.test(shape) && !isSettledTitle(shape);
export const isSettledTitle = (shape: string): boolean => SETTLED_TITLE.test(shape);
export const introducesSample = (shape: string): boolean => SAMPLE.test(shape);

/** Whether the line tells the agent what to do, or is a blank to fill in, and so reports nothing. */
export const isInstruction = (shape: string): boolean =>
  RULE.test(shape) || INSTRUCTION.test(shape);

/** `sure` entries make a log on their own; `dated` ones could as well be a plan or a timeline. */
export function entryKind(shape: string): 'sure' | 'dated' | undefined {
  if (STAMPED_ENTRY.test(shape)) return 'sure';
  const numbered = NUMBERED_ENTRY.exec(shape);
  // A plan or a course is numbered too, but seldom this far.
  if (numbered) return Number(numbered[1] ?? numbered[2]) > 10 ? 'sure' : 'dated';
  return DATED_ENTRY.test(shape) ? 'dated' : undefined;
}

const LIVE_COLUMN = pattern`\| ?${anyOf(
  raw`(?:last|latest|letzte[rs]?|zuletzt|últim[oa])[^|]{0,20}`,
  'updated|checked|as of|aktualisiert|actualizado',
  '(?:最[后後终終近]|上次|前回)[^|]{1,8}|更新(?:时间|日時?)',
)} ?(?:\||$)`;
const LIVE_CELL = pattern`\| ?(?:[+−-]\d+[.,]\d+ ?%|${RELATIVE}|running|queued|in progress|retrying|运行中|実行中) ?(?:\||$)`;
const MOMENT = pattern`[${DATE}${TIME}${RELATIVE}]`;
const TIMETABLE = pattern`${words('train|bus|ferry|departure|order|entry|admission|day|name')}`;

/** What a table reports, judged by its header and its cells. */
export function tableKind([header = '', ...rows]: readonly string[]):
  'stamp' | 'reading' | undefined {
  const column = LIVE_COLUMN.exec(header)?.[0];
  if (column && !TIMETABLE.test(column) && rows.some((row) => MOMENT.test(row))) return 'stamp';
  return rows.some((row) => LIVE_CELL.test(row)) && rows.some((row) => /\d/.test(row))
    ? 'reading'
    : undefined;
}
