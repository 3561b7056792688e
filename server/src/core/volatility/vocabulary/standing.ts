// Words that mark text as written once, whatever dates and numbers it holds.
import { terms } from '../patterns';

export const RULE = terms`
  if, when(?:ever)?, unless, whether, while, always, never, must, should, shall, every, each, do not,
  don't, may not, means?, usually, typically, normally, often, by default, otherwise, can be,
  wenn, falls, sobald, immer, nie(?:mals)?, muss, soll(?:te|en)?, jede[mnrs]?, meist~, bitte,
  si, cuando, siempre, nunca, debe[ns]?, cada, suelen?, normalmente, todos los,
  如果, 若, 必须, 务必, 总是, 始终, 一律, 不要, 不得, 通常, 一般, 每[天日周次月隔个小晚], 时[,请就不], (?<![申邀])请(?![求假]), [次天钟]后,
  場合, たら, なら(?!な), 必ず, 常に, こと。?$, 毎[朝日晩週月回時], ごと, とき, ください, 普段
`;

/** Verbs that open an order. */
export const COMMAND = terms`
  add, aim, limit, alert, answer, append, ask, assume, avoid, be, call, check, clear, compare, convert,
  delete, describe, do, end, ensure, fill, finish, flag, get, give, ignore, include, keep, leave,
  let, list, log, look, make, mark, mention, move, note, notify, pass, ping, post, prefer, put,
  read, record, remind, replace, reply, report, return, review, run, save, say, see, send, set,
  show, skip, start, stay, stop, store, summari[sz]e, tell, track, treat, try, update, use, wait,
  warn, write,
  antworte, erinnere, halte, lies, melde, nenne, notiere, nutze, prüfe, schreibe?, sende, trage,
  verwende,
  anota, avisa~, comprueba, envía, escribe, guarda, incluye, lee, mantén, responde, revisa, usa
`;

export const SAMPLE = terms`
  examples?, samples?, templates?, format(?:s|ted)?, e\.g, for instance, such as, like (?:this|so),
  (?:looks?|reads?|something|shaped) like, as follows, (?:the|this) (?:form|shape|pattern), schema, syntax, layout, dummy, fixtures?,
  ^(?:an? )?(?:good|bad|wrong|right|correct|incorrect)(?: [a-z]+){0,2}:, ^(?:falsch|richtig|mal|bien):,
  beispiel~, z\. ?b, ~vorlage, muster, sieht so aus, etwa so,
  ejemplos?, plantilla, formato, así,
  示例, 例如, 比如, 样例, 范例, 格式, 模板,
  例[:え)], 例$, の例, 記入例, 形式, 書式, テンプレート, サンプル, のよう[にな]
`;

/** What is said of a number that someone chose. */
export const SETTING = terms`
  max(?:imum|imal)?, minimum, (?<!\d ?)min, limits?, thresholds?, caps?, ceiling, floor, quota(?!.* (?:used|left)),
  at (?:most|least), up to(?! date), (?:more|less|fewer) than, per, targets?, goals?, defaults?,
  timeout, interval, allowed, allowance, above, below, exceeds?, under(?! way), over, alerts? at, alert(?=:), alarm,
  warn(?:ing)?, page, trigger, split, allocation, critical, set ?(?:to|point), fixed, starting, initial, ideal, prefer~, capacity,
  between, accuracy, tolerance, baseline, normal, typical, required?, requirements?, recommended,
  specs?, hardware, settings?, config~, retention, reserve, sl[ao]s?,
  höchstens, mindestens, ~grenze, grenzwert~, ziel~, pro, ~schwelle~, soll~, über, unter,
  máxim[oa], mínim[oa], límites?, objetivo, meta, umbral~, por (?:día|hora|debajo|encima),
  最[多大少低高小], 上限, 下限, 阈值, 閾値, しきい値, 目[标標], 以[内上下], 超[过え], 低于, 默认,
  まで(?![のに]|あと|残), 未満, 設定, 设[定置为], 目安, 基準
`;

/** Numbers that name or describe something. */
export const ATTRIBUTE = terms`
  versions?, release, lts, address, port, phone(?! battery), salary, rent, age, plan, price list, fee, costs,
  pays?, vat, tax, interest, mortgage, discount, fees, height, elevation, postcode, zip, area, share,
  employer, role, model, size, location, coordinates, (?:word|character|thread|worker|replica|core|seat) count,
  adresse, miete, gehalt, tarif, dirección, alquiler, sueldo, versión,
  版本, 地址, 房租, バージョン, 住所, 家賃
`;

/** What happens once, or is planned or repeats, so that its date stays. */
export const OCCASION = terms`
  schedules?, routine, timetable, agenda, plans?, itinerary, program(?:me)?, hours, rhythm, cron,
  calendar(?! ?(?:check|sync|poll)), holidays?, birthdays?, born, anniversar~, wedding, dates,
  deadlines?, appointments?, flights?, trip, travel, conference, upcoming, exams?, expir~,
  milestones?, timeline, decisions?, decided, chose, agreed, adopted, lessons?, learned, incidents?,
  outage, post-?mortem, releases?, released, changelog, versions, roadmap, launch~, founded,
  created, installed, hatched, bootstrapped, initiali[sz]ed, onboarded, opened, registered, established,
  activated, commissioned, purchased, bought, married, joined, moved,
  migrated, retired, set up, approved, accepted, published, shipped, due, booked, scheduled, first(?<!(?:newest|latest|recent) first), originally, effective, signed,
  archived?, final, frozen, cut-?off,
  ~plan, ~ablauf, feiertage, geburtstag~, geboren, termine?, frist~, entsch[ie]+d~, beschl~,
  meilensteine, ~reise, urlaub, (?<!automatisch )erstellt, angelegt, installiert, eingerichtet, vorfall, störung,
  horarios?, rutina, festivos, cumpleaños, decisi~, decidi~, hitos, fechas, viaje, cita, plazos?,
  cread[oa], incidente, cronología,
  作息, 日程, 行程, 计划, 安排, 节假日, 生日, 纪念日, 决[定策], 里程碑, 大事记, 时间线, 故障, 截止日, 创建, 复盘,
  予定, 日課, 旅程, スケジュール, 祝日, 誕生日, 記念日, 決定, 沿革, 障害, 締め?切, 期限, 作成日, 契約
`;

export const TIMETABLE = terms`
  trains?, bus, tram, ferry, depart~, arriv~, platform, offset, stagger~, alarm,
  zug, ~bahn, abfahrt, ankunft, tren, autobús, salida, llegada, 班车, 高铁, 地铁, 航班, 電車, 終電, バス, 発
`;

/** The present tense, which makes "synced at 03:00" a schedule. */
export const HABIT = terms`
  is, are, gets?, be, runs, happens, starts, ends, leaves, goes, fires, opens, closes, begins, wakes,
  daily, nightly, hourly, weekly,
  wird, werden, läuft, täglich, se [a-zñ]+[ae]n?, es, diari[oa], する。?$, 定时
`;

/** Verbs that make a number a property of something: "the battery lasts 9 hours". */
export const VERB_OF_FACT = terms`
  has, have, takes?, needs?, uses?, using, gives?, lasts?, holds?, drains?, adds?, likes?, comes?,
  only, kicks?, triggers?, stops?, stays?, starts?, opens?, counts?, hat, braucht, tiene, necesita
`;
