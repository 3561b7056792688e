// The detector's vocabulary, to be matched against a shape.
import { terms } from './patterns';

export const LATEST = terms`
  last, latest, most recent(?:ly)?, previous, letzte[mnrs]?, zuletzt, últim[oa](?: vez)?, dernière,
  последнее, 最[后後终終近新]一?次?, 上一?次, 前回, 마지막, 최종
`;

/** What is done to a file each time that it is written anew. */
export const REWRITTEN = terms`
  (?:auto-?|re-?)?(?:updated|modified|refreshed|synced|generated), rebuilt, edited, revised, timestamp,
  (?<=st.)(?:update|reviewed|changed?|edit|saved|sync), aktualisier~, geändert, bearbeitet, änderung, stand,
  (?:ac?tualiz|modific)a[dcç]~, mise? à jour, обновлен[а-я]+, 更新, 修改, 同步, 同期, 生成, 업데이트, 수정
`;

/** What is done again and again, so that only its latest time is kept. */
export const ROUTINE = terms`
  check(?:ed)?, seen, run, heartbeat, backup, poll(?:ed)?, scan(?:ned)?, active, ~prüfung, ~abgleich,
  consulta, revisión, 检查, 檢查, 运行, 备份, 心跳, 確認, 実行, チェック
`;

/** The start of a statement of the date or time. */
export const PRESENT = terms`
  (?:current|today's)(?: local| utc| system| server)? ?(?:date ?(?:and|&|/)? ?time|time(?:stamp)?|date|day),
  today is, (?:local )?(?:time|date) (?:right )?now, it(?: i|')s (?:now|currently),
  aktuelle[rs]? (?:uhrzeit|zeit|datum), heutiges datum, heute ist, es ist jetzt,
  (?:hora|fecha)(?: y hora| local)? (?:actual(?:es)?|de hoy), hoy es, ahora son las,
  (?:当前|當前|现在|現在|目前|今[天日]|本日)[的の]?(?:北京|本地|系统)?(?:时间|時間|日期|日時|時刻|日付),
  今天是, 现在是, 今日は, 本日は
`;

/** What ties a number to the moment of writing. */
export const NOW = terms`
  right now, so far, today, since (?:the )?(?:last|restart), in a row, consecutive,
  unread, uptime, streak, progress, days (?:left|until), \d+ (?:running|queued),
  bisher, heute, ungelesen~, fortschritt, ahora mismo, hoy, sin leer, progreso,
  未[读読], 进度, 進捗, 累[计計], 未対応
`;

/** What a sensor or a market reports. */
export const MEASURE = terms`
  balance, p&l, humidity, battery, weather, kontostand, akku, wetter, saldo, batería, 余额, 电量, 残高
`;

/** What is given a new id each time that it starts. */
export const RUN = terms`
  session, run, request, trace, correlation, invocation, sitzungs?, anfrage, sesión, ejecución,
  会话, 會話, 请求, 运行, セッション, リクエスト, 実行
`;

/** Names for a note, or a section, that says how things stand. */
export const STATUS = terms`
  (?:current|active) (?:tasks?|status|focus|work|branch|blockers?), (?:currently )?working on,
  (?:work )?in[ -]progress, blocked, waiting (?:on|for), where (?:i|we) left off, today,
  aktuelle[rs]? (?:aufgaben?|stand|status), in arbeit, (?:tarea|estado) actual, en curso,
  (?:当前|目前)(?:任务|状态|进度), 进行中, (?:現在|今)の(?:タスク|作業|状[態況]), (?:作業|進行)中
`;

export const LOG = terms`
  log, journal, diary, recent(?:ly)?, activity, ~protokoll, tagebuch, registro, actividad,
  日[志誌记記], ログ, 最近
`;

/** Words of a rule or a limit, whose dates and numbers were chosen. */
export const RULE = terms`
  if, when(?:ever)?, unless, always, never, must, should, every, each, do not, don't, use, keep, see, record, write,
  max(?:imum)?, minimum, limit, at (?:most|least), per, default, target, below, above, alert,
  wenn, immer, nie, jede[mnrs]?, si, cuando, siempre, nunca, cada,
  如果, 必须, 不要, 每, 場合, 必ず, 毎, 上限
`;

/** Words that announce text which only shows a form. */
export const SAMPLE = terms`
  examples?, samples?, templates?, formats?, e\.g, such as, (?:looks?|reads?) like, like (?:this|so),
  as follows, schema, syntax, usage,
  yyyy, patterns?, placeholders?, variables?, beispiel~, ~vorlage, platzhalter, ejemplos?, plantilla, formato,
  示例, 例如, 格式, 模板, 变量, 例[:え], 形式, テンプレート, 変数
`;

/** Unlike a name, a path or a key, such a variable differs from one request to the next. */
export const PER_REQUEST = terms`
  date, time(?!.?(?:zone|out)), datetime, timestamp, now, utcnow, today, weekday, (?:received|rendered) at,
  (?:session|run|request|trace|conversation|message|turn).?id, uuid, nonce,
  datum, uhrzeit, heute, fecha, hora, hoy, 日期, 时间, 日時, 時刻, 日付
`;
