// Words for work that is under way, and for the record of work that was done.
import { terms } from '../patterns';

/** What is given a new id each time that it starts. */
export const RUN = terms`
  session, run, request, req, trace(?:parent)?, span, conversation, conv, correlation, invocation,
  turn, execution, exec, process, pid, nonce, boot, idempotency,
  sitzungs?, konversations?, gesprächs?, laufs?, durchlauf, anfrage, vorgangs?, prozess,
  sesión, ejecución, solicitud, petición, conversación, traza,
  会话, 會話, 请求, 运行, 追踪, 对话, 进程, セッション, リクエスト, 実行, トレース, 会話, プロセス
`;

/** What may have a lasting id, unless it is called the current one. */
export const MAYBE_RUN = terms`
  thread, job, task, message, container, sandbox, worker, batch, build, checkpoint, cursor, instance,
  sub-?agent,
  hilo, tarea, auftrag, 任务, 线程, 批次, スレッド, ジョブ
`;

export const ID = terms`
  id, nr\.?, number, uuid, token, key, ref, handle, kennung, nummer, identificador, 编号, 标识, 番号
`;

export const LASTING = terms`
  main(?!:), permanent, fixed, pinned, static, shared, default, fest~, dauerhaft~, fij[oa], 固定, 永久
`;

export const THIS = terms`
  this, current, active, last, latest, inbound, incoming, reply(?:ing)? to, resum~,
  aktuelle[rs]?, diese[rs]?, letzte[rs]?, actual, est[ae], últim[oa], 本[次轮], 当前, 今回, 現在
`;

/** Names for a note, or a section, that says how things stand. */
export const STATUS_NAME = terms`
  (?:current|active|ongoing|open|running|pending|live) (?:tasks?|status|state|focus|work|context|threads?|loops|jobs?|blockers?|priorit~|sprint|incidents?|positions?|items|follow-?ups|branch|step|phase|mood|activity|alerts),
  (?:currently |now )?working on(?: now)?, (?:work )?in[ -](?:progress|flight), wip, up next,
  next up, right now, now playing, currently(?: doing| reading)?, doing(?: now)?, blockers?,
  blocked(?: on| by)?, (?:still )?waiting (?:on|for), awaiting, pending, on hold,
  where (?:i|we) (?:left off|stopped|are), where things stand, what i(?:'m| am) (?:doing|working on),
  task (?:in|at) hand, what's (?:happening|going on|next), to-?do next, still (?:open|to do), noch offen, pendiente,
  (?:session |shift )?hand-?(?:off|over)(?: notes?)?, scratch(?:pad)?, resume (?:here|from|point),
  (?:notes? )?(?:for|to) (?:the )?next (?:session|run), mood today, today's (?:focus|mood|priorit~|plan|agenda|tasks),
  aktuell, gerade, derzeit, ahora mismo, actualmente, 目前, 当前, いま,
  aktuelle[rs]? (?:aufgaben?|stand|status|fokus|arbeit|lage), in (?:arbeit|bearbeitung), blockiert,
  laufende (?:aufgaben|arbeiten), offene (?:punkte|aufgaben), zwischenstand, übergabe~, wartet? auf,
  (?:tarea|estado|trabajo|enfoque|situación)s? (?:actual(?:es)?|en curso), en (?:curso|progreso|marcha),
  bloqueado, (?:en espera|a la espera)(?: de)?, (?:agenda|pendientes|tareas) de hoy, d[oó]nde (?:lo dejé|me quedé),
  (?:当前|目前)(?:任务|状态|进度|进展|工作|焦点), 正在(?:进行|处理), 进行中(?:的..)?, 阻塞, 等待中, 交接(?:备注|记录)?,
  今[日天]的?(?:待办|安排|任务|日程|重点),
  (?:現在|今)の(?:タスク|作業|状[態況]), (?:作業|進行|対応|保留)中(?:の...?)?, [今本]日の(?:予定|タスク),
  引き?継ぎ(?:メモ|事項)?, 申し送り
`;

/** Names that are a status only if what follows reads like one. */
export const STATE_NAME = terms`
  status, state, health, progress, snapshot, dashboard, now, today, this week, queue, focus, mode,
  task, next, todo, ci, build, pipeline,
  stand, zustand, heute, estado, hoy, ahora, 状态, 进展, 今[天日], 状[態況], ステータス, 本日
`;

/** A condition that will pass. */
export const PASSING_STATE = terms`
  running, waiting, queued, failed, failing, passing, pending, blocked, idle, busy, paused, stalled,
  stuck, away, (?:partial )?outage, delayed, degraded, down, offline, online, unreachable, healthy, syncing, retrying, in progress,
  under ?way, unread, all green, red,
  läuft, laufen[d]?, warte[nt]d?, offen, fehlgeschlagen, pausiert, gestört, ausgefallen,
  en (?:curso|espera|cola|pausa), fallid[oa]s?, caíd[oa], pendientes?,
  运行中, 排队中?, 等待, 离线, 已暂停, 実行中, 待機中, 停止中, 処理中
`;

/** Phrases that report on work in the middle of it. */
export const UNDER_WAY = terms`
  ^(?:currently|right now|still|now|busy),? (?:i'm |i am |we're |we are )?(?!liv|us|hav)[a-z-]{2,}ing,
  (?:i'm|i am|we're|we are) (?:currently|still|now|in the middle of|halfway|waiting|blocked),
  ^(?:currently |still )?(?:waiting|blocked|stuck) (?:on|for|by) [a-z]+, ^awaiting, ^resuming, ^(?:halfway|midway|partway) through,
  ^in the middle of [a-z]+ing, left off (?:at|on|in), ^(?:paused|stopped) (?:at|after) [a-z]+ \d+,
  (?:is|are) (?:currently|still|temporarily) (?:open|closed|down|offline|running|away|broken|failing|paused|pending|waiting|unreachable|unavailable|out|being),
  (?:is|are) (?:in|at|away|off|out|on) [a-z ]{0,20}(?:this week|today|right now), (?:is|are) (?:degraded|under ?way|awaiting|out for delivery), (?:is|i'm) on it, ci (?:is )?(?:green|red)(?= ?[,.(]|$),
  (?:frozen|paused|on hold|offline|muted) until (?:the|[ⒹⓉⓌ]), ^still need (?:to|the), (?:is|are) (?:down|offline|failing|broken) (?:again|since),
  not (?:yet )?started, ^(?:investigating|paused mid-[a-z]+), (?:build|ci|pipeline|tests) (?:is|are) (?:red|failing), half(?:way)? done, \d+ (?:more |[a-z]+ )?to go, \d+ (?:uncommitted|unpushed),
  still (?:running|pending|open|waiting|failing|no reply), no (?:reply|answer|response) yet,
  (?:down|offline|broken|away|paused|failing) (?:right now|at the moment), eta:? [~\dⓉ]+,
  gerade dabei, (?:bin|arbeite|läuft|laufen) (?:gerade|derzeit|noch|momentan), ^warte (?:noch )?auf,
  (?:derzeit|gerade|momentan|zurzeit) (?:läuft|offline|nicht erreichbar|gestört), steht noch aus, (?:hängt|fehlt) noch, hälfte fertig,
  (?:estoy|estamos|sigo|seguimos) (?:ahora )?[a-z]+[ae]ndo, ^(?:ahora mismo|actualmente) [a-z]+ndo,
  ^esperando, ^trabajando en, a medias, voy por,
  正在(?!使用), 卡在, 等(?:对方|.{1,4})回复, ているところ, の途中, 还在等, 尚未(?:完成|回复), 还没, 等待.{1,12}(?:回复|确认|审批),
  (?:確認|作業|対応|調査|移行|処理|実行|作成|進行|停止|復旧|実施|準備|検討|修正|更新|同期)中(?:です)?(?:[。、(]|$), (?:返信|返事|回答|承認|確認|レビュー|連絡|入金)待ち
`;

export const LOG_NAME = terms`
  logs?, logbook, journal, diary, recent(?:ly)?, latest, activity, daily notes, promoted, updates,
  (?:session|run|heartbeat|chat|conversation|trade|sync|check|alert) history,
  ~protokoll, ~verlauf, tagebuch, logbuch, letzte, aktivitäten,
  registro, bitácora, diario, recientes?, actividad, historial, últim[oa]s,
  日[志誌记記报報], 记录, 記録, ログ, 履歴, 最近, 近期, 直近, 流水
`;

/** Names that promise new entries, so that the entries need no dates. */
export const ROLLING_NAME = terms`
  (?:newest|latest|most recent|oldest) (?:first|last|on top|at the (?:top|bottom)), auto-?append~,
  carried over,
  (?:recent|latest|last \d+) (?:activity|events|sessions|conversations|runs|messages|chats|actions|alerts|errors|interactions|topics|context|headlines),
  (?:running|rolling|activity|session) log, (?:learned|done|notes|events) (?:today|this week),
  neueste zuerst, letzte (?:aktivitäten|gespräche|ereignisse|sitzungen),
  (?:actividad|conversaciones|eventos|sesiones) recientes?, más recientes? primero,
  最近的?(?:对话|活动|动态|事件), 最新在[前上], (?:最近|直近)の(?:会話|出来事|活動|やり取り), 新しい順
`;

/** The past tense, or a result: what tells a log from a plan. */
export const OUTCOME = terms`
  [a-z]{2,}[a-df-z]ed, written, taken, sent, ran, paid, met, wrote, took, made, got, found, did, went, came, built,
  bought, sold, told, said, had, was, were, slept, ate, spoke, woke, fed, done, ok, nothing, none, no,
  quiet, fine, all (?:clear|good), success, error, warn, info, fail, timeout, \d+ new,
  \d ?(?:kg|km|lbs?|°c?|%|ms|steps), \d(?:公里|公斤|步),
  ~ge[a-zäöüß]{3,}(?:t|en), [a-zäöü]+iert, erledigt, verschickt, bestellt, keine?, nichts,
  [a-zñ]{3,}(?:[ai]d[oa]s?|ó|é), sin, nada,
  了, 已, 完[成了], 成功, 失[败敗], 正常, [无無], 済, なし, [しっいれ]た, 送信, 実施
`;
