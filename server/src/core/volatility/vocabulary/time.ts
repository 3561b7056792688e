// Words that tie a date or a number to the moment of writing.
import { terms } from '../patterns';

export const TODAY = terms`
  today, tonight, heute(?: abend)?, hoy, esta noche, 今[天日晚夜], 本日
`;

export const TOMORROW = terms`tomorrow, morgen, mañana, 明[天日]`;

export const NOW = terms`
  now, within the hour, currently, current, at (?:the moment|present), ^live, so far, to date, and counting, [my]td,
  today(?:'s)?, tonight, this (?:hour|week|month|session|run|shift|sprint|cycle), as of,
  (?:in the )?(?:last|past) (?:hour|24 ?h~),
  since (?:the )?(?:last|restart|reboot|boot|start~|midnight|reset), than usual,
  aktuell~, derzeit~, momentan~, zurzeit, gerade, jetzt, bisher~, bislang, heute, heutige~,
  diese[mnr]? (?:woche|monat|sitzung), seit (?:dem )?(?:letzten|neustart|start|mitternacht),
  ahora, en esta hora, actual(?:es|mente)?, en este momento, hasta la fecha, hoy, este mes, esta (?:semana|sesión),
  desde (?:el )?(?:último|reinicio), (?:van|lleva|llevo|llevamos)(?= \d),
  当前, 目前, 现在, 现[报价], 实时, 累[计計], 今[天日], 本[日周月次], 至今,
  現在, 今[週月], これまで, ただいま, 時点
`;

/** The start of a statement of the date or time. */
export const PRESENT = terms`
  (?:current|today's|present)(?: local| utc| system| server)?[ -]?(?:date ?(?:and|&|/)? ?time|time(?:stamp)?|date|day|week(?:day)?|month),
  today is, (?:time|date) (?:right )?now, it(?: i|')s (?:now|currently), now it(?: i|')s,
  the (?:time|date) is (?:now|currently),
  aktuelle[rs]? (?:uhrzeit|zeit|datum|ortszeit), heutiges datum, heute ist, wir haben heute,
  es ist (?:jetzt|gerade), jetzt ist es,
  (?:hora|fecha)(?: y hora| local)? (?:actual(?:es)?|de hoy), hoy es, hoy estamos a,
  ahora (?:mismo )?son las,
  (?:当前|當前|现在|現在|目前|ただいま|今[天日]|本日)[的の]?(?:北京|本地|系统)?(?:时间|時間|日期|日時|時刻|日付), 今天是, 现在是,
  今日は, 本日は, 現在は, ただいま
`;

/** The same, in words that can also introduce some other time. */
export const CLOCK = terms`
  (?:local|system|server|wall|host|user's)[ -](?:time|date|clock), clock(?: says| reads)?, now,
  time check, day of (?:the )?week, weekday, wochentag, día de la semana, 曜日,
  (?:as i write(?: this)? )?it(?: i|')s, the (?:time|date) is, this is(?= Ⓓ), we(?: a|')re (?:in|on),
  es ist, wir haben, jetzt, ortszeit, systemzeit,
  son las, estamos (?:a|en), ahora, hora local,
  现在, 現在, 系统时间, 本地时间, 北京时间, 今は, 今
`;

export const DATE_LABEL = terms`
  date(?: ?/? ?time)?, day, time, datum, uhrzeit, zeit, fecha, hora, 日期, 时间, 日付, 日時, 時刻
`;

export const WEEK_NUMBER = terms`
  (?:iso |calendar )?week, kw, kalenderwoche, semana, 第(?=\d+ ?[周週])
`;

export const LATEST = terms`
  last(?! (?:year|month|week|spring|summer|autumn|fall|winter|day|name|train|bus|ferry|order|call for)),
  latest(?! (?:time|by|possible)), most recent(?:ly)?, previous(?:ly)?, prev,
  letzte[mnrs]?, zuletzt, vorherige[nrs]?, últim[oa]s?(?: vez)?, anterior, dernière,
  最[后後终終近新]一?次?, 上一?次, 上[回轮], 前回, 直近, последнее, 마지막, 최종
`;

export const NEXT = terms`next, nächste[nrs]?, próxim[oa], siguiente, 下一?次, 次[回の]`;

/** What is done to a file each time that it is written anew. */
export const REWRITTEN = terms`
  (?:auto-?|re-?)?(?:updated|modified|refreshed|synced|synchroni[sz]ed|generated|indexed|saved),
  auto-[a-z]+ed, (?:re)?(?:compiled|rendered|built|computed|calculated), rewritten, edited, revised, exported,
  (?<=last )(?:reviewed|changed?|edit|sync), fetched, pulled, polled, cached, captured, assembled, compacted, consolidated, lastmod, mtime, freshness,
  snapshot(?: taken)?, timestamp, as of, as at, (?:current|accurate|reflects [a-z]+) (?:up to|to|through), update,
  aktualisier~, geändert, bearbeitet, änderung, synchronisiert, generiert, erzeugt, gespeichert, abgerufen, (?:daten)?stand(?=:| ?$| [ⒹⓉⓌ]),
  zeitstempel, automatisch erstellt, momentaufnahme,
  (?:actualiz|modific|sincroniz|gener|regener|guard|edit)ad[oa]s?, actualización, modificación, a fecha de,
  mis à jour, atualizado,
  更新, 修改, 同步, 同期, 生成, 刷新, 保存, 截至, 截止至, 快照, 时间戳, 時点, 取得, обновлено, 업데이트
`;

/** What is done again and again, so that only its latest time is kept. */
export const ROUTINE = terms`
  updated?, modified, modification, edit(?:ed)?, changed?, revised, revision, review(?:ed)?,
  refresh(?:ed)?, sync(?:ed)?, saved?, check(?:ed|-?in)?, seen, run, ran, heartbeat, beat, tick,
  backup, backed up, pass, round, entry, report, import, export, upload, poll(?:ed)?, scan(?:ned)?, ping(?:ed)?, sweep, swept, crawl(?:ed)?, probe,
  active, activity, online, verified, fetch(?:ed)?, pull(?:ed)?, push(?:ed)?, commit, build, built,
  deploy(?:ed|ment)?, restart(?:ed)?, reboot(?:ed)?, boot, login, session, contact(?:ed)?, heard,
  interaction, conversation, message, reply, write, written, read(?:ing)?, touched, accessed, used,
  curated, pruned, cleanup, compaction, consolidation, digest, briefing, wake(?:-?up)?, triage~,
  attempt, retry, error, failure, success~, alert, nudge, reminder, sent, watered, fed, looked, 見た,
  ~(?:aktualisier|änder|prüf|sicherung|abgleich|lauf|synchronis|bearbeit|gesehen|abruf|abgerufen|abfrage|herzschlag|meldung|kontroll|kontakt)~,
  (?:actualiza|modifica|revis|comproba|sincroniza|ejecu|edici|conexi|verifica|consulta|chequeo)~,
  copia, respaldo, latido, sondeo, acceso, mise à jour,
  更新, 修改, 编辑, 同步, 检查, 檢查, 查[看询], 巡[检回查], 扫描, 轮询, 运行, 执行, 备份, 心跳, 活[跃动], 登录, 整理,
  編集, 変更, 同期, 確認, 実行, 点検, 取得, チェック, スキャン, バックアップ, ハートビート,
  обновление, 수정, 업데이트
`;

/** That a routine was carried out. */
export const CARRIED_OUT = terms`
  done, ok, (?:re)?checked, scanned, swept, pinged, verified, ran, finished, completed, succeeded,
  failed, passed, nothing new, seen, (?:read|caught) up to, measured, sampled, sent, triaged, restarted, rebooted, woke, (?:up|online|down) since,
  (?:session|run|process|gateway|conversation) (?:start(?:ed)?|began),
  erledigt, geprüft, gemessen, gelaufen, abgeschlossen, gesendet,
  hecho, (?:revis|comprob|complet|ejecut|envi|consult)ad[oa]s?,
  已(?:检查|完成|发送|执行|查看|确认), 检查过, 完成于, 済み?, 完了
`;

export const COUNTDOWN = terms`
  \d+ (?:more )?(?:days?|hours?|weeks?|sleeps) (?:left|to go|until|till|remain~|away),
  days (?:until|till|to|left|since|remaining|without|sober|clean)[^:]{0,40}: ?\d+, t-\d+ days,
  (?:is|due|ends|starts|leaves|arrives) in \d+ days, (?:resets|next [a-z]+) in \d+,
  ^(?:nur )?noch \d+, noch \d+ (?:tage|wochen), (?:faltan|quedan) \d+, llev(?:o|amos) \d+ días,
  (?:还[有剩]|あと|残り|倒计时:?) ?\d+ ?[天日]
`;
