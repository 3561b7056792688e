import { anyOf, pattern, raw, words } from './patterns';
import { CODE, DATE, RELATIVE, TIME, WEEKDAY } from './shape';

export type LineKind = 'stamp' | 'clock' | 'counter' | 'reading' | 'id' | 'status';

export interface Signal {
  readonly kind: LineKind;
  /** Sure enough to report even inside a log or under an "Example" heading. */
  readonly isCertain: boolean;
}

const TODAY = anyOf(words('today|heute|hoy'), '今[天日]|本日');
const VALUE = `[${DATE}${TIME}${RELATIVE}${WEEKDAY}]`;
const JOINER = anyOf(
  raw`[\s:=,."'(\[@~—–|-]`,
  words('on|at|am|um|el|a las?|de|del|in|the|about|around|was|is|ist|es|son las|der|utc|local'),
  TODAY,
  '[于於在是为為はの]',
);
/** A date or time, with the words that lead up to it and any that go with it. */
const WHEN = `${JOINER}*${VALUE}(?:${JOINER}*${VALUE})*`;
const NUMBER = raw`(?<![\w.#/-])[-+]?[$€£¥]?\d`;
const LABEL_END = raw`\s?[:=|]\s?`;

/** Words that make a line a rule, a sample or a constant, whatever else it holds. */
export const RULE = pattern`${anyOf(
  words(
    'if|when(?:ever)?|unless|always|never|must|should|shall|every|each|do not|don.t|may not|only',
    'e\\.g|for example|examples?|such as|looks? like|format(?:ted)?|sample|means?',
    'wenn|falls|sobald|immer|nie(?:mals)?|muss|soll(?:te)?|jede[nrs]?|täglich|beispiel|z\\. ?b',
    'si|cuando|siempre|nunca|debe[ns]?|cada|ejemplo|formato',
  ),
  '如果|若|必须|务必|总是|始终|不要|不得|每[天日周次月隔个小]|例如|示例|格式|时[,请]',
  '場合|たら|なら|必ず|常に|こと[。.]?$|毎[朝日晩週月回時]|例[:え]|形式|ごと',
)}`;

const FIXED_NUMBER = pattern`${anyOf(
  words(
    'max(?:imum|imal)?|min(?:imum)?(?= \\D|:)|limits?|threshold|caps?|at (?:most|least)|up to|no more than|per',
    'target|goal|default|timeout|allowed|above|below|exceeds?|under|over|keep|alert|warn|set to|fixed|starting|initial',
    'höchstens|mindestens|grenze|ziel|pro|schwelle[a-z]*|máximo|mínimo|límite|objetivo|umbral|por (?:día|hora)',
  ),
  '[<>≤≥]|最[多大少低高小]|上限|下限|阈值|目[标標]|以[内上下]|まで(?![のに]|あと|残)|不超过|默认',
)}`;

const REWRITTEN = anyOf(
  words(
    '(?:auto-?|re-?)?(?:updated?|modified|refreshed|synced|synchroni[sz]ed|generated|rebuilt|indexed)',
    'lastmod|regenerated|rendered|compiled|fetched|polled|snapshot(?: taken)?|timestamp|as of|compacted|consolidated',
    'aktualisiert|geändert|synchronisiert|generiert|stand|zeitstempel|aktualisierung',
    'actualizad[oa]s?|modificad[oa]|sincronizad[oa]|generad[oa]|actualización|mis à jour|atualizado',
  ),
  '(?:更新|修改|同步|同期|生成|刷新)(?:时间|時間|日期|日時|時刻|日)?|截至|截止至|时间戳|обновлено|업데이트',
);
const LATEST = anyOf(
  words('last|latest|most recent(?:ly)?|letzte[nrs]?|zuletzt|últim[oa]s?|dernière'),
  '最[后後终終近新]一?次?|上一?次|前回|直近|последнее|마지막|최종',
);
/** What is done again and again, so that only its latest time is kept. */
const ROUTINE = anyOf(
  words(
    'updated?|modified|edit(?:ed)?|changed?|revised|revision|review(?:ed)?|refresh(?:ed)?|sync(?:ed)?|saved?',
    'check(?:ed|-?in)?|seen|run|ran|heartbeat|beat|backup|backed up|poll(?:ed)?|scan(?:ned)?|ping(?:ed)?|sweep',
    'active|activity|verified|fetch(?:ed)?|build|built|deploy(?:ed|ment)?|restart(?:ed)?|reboot(?:ed)?|login',
    'session|contact|interaction|message|write|written|touched|curated|pruned|cleanup|compaction|consolidation|digest',
    '[a-zäöü]*(?:aktualisier|änder|prüf|sicherung|abgleich|lauf|synchronis|bearbeit|gesehen|abruf)[a-z]*',
    '(?:actualiza|modifica|revis|comproba|sincroniza|ejecu|edici|conexi|verifica)[a-zó]*|copia|respaldo|latido|mise à jour',
  ),
  '更新|修改|编辑|編集|变更|変更|同步|同期|检查|檢查|確認|巡检|运行|执行|実行|备份|心跳|活跃|登录|整理|チェック|バックアップ|обновление|수정|업데이트',
);
const LAST_UPDATED = `${LATEST}[ -]?${ROUTINE}(?:时间|時間|日期|日時|時刻|日)?`;
/** What may follow a stamp. A sentence there makes it a dated note, which stays. */
const AFTER_STAMP = anyOf(
  raw`["')\].。|]*$`,
  raw` ?(?:\(|[|·•;/]|${words('by|via|from|von|durch|por|desde|local|utc')})`,
  raw` ?[,—–-] ?(?:\S+ ?){1,4}$`,
  '[ ,]?[由(]',
);
const PRESENT = anyOf(
  words(
    "(?:current|local|system|server|today'?s|present)(?: local| utc)? ?(?:date ?(?:and|&|/)? ?time|time(?:stamp)?|date|day|week)",
    "today is|(?:time|date) (?:right )?now|it(?: i|')s (?:now|currently)|right now,? it(?: i|')s|the (?:time|date) is(?: now)?",
    'aktuelle[rs]? (?:uhrzeit|zeit|datum|ortszeit)|heutiges datum|heute ist|es ist (?:jetzt|gerade)|jetzt ist es',
    '(?:hora|fecha)(?: y hora| local)? (?:actual|de hoy)|hoy es|ahora (?:mismo )?son las|son las',
  ),
  '(?:当前|當前|现在|現在|目前|今[天日]|本日)[的の]?(?:时间|時間|日期|日時|時刻|日付)|今天是|现在是|今日は|本日は|現在は|ただいま',
);
const NOW = anyOf(
  words(
    'right now|currently|current(?! limit)|at the moment|now|so far|to date|this (?:week|month|session|run)|since (?:the )?(?:last|restart|boot|start|midnight|reset)',
    'aktuell[a-z]*|derzeit|momentan|gerade|bisher|bislang|diese[nr]? (?:woche|monat|sitzung)|seit (?:dem )?(?:neu)?start',
    'ahora(?: mismo)?|actual(?:mente)?|en este momento|hasta (?:ahora|la fecha)|este mes|esta semana',
  ),
  TODAY,
  RELATIVE,
  '当前|目前|现在|現在|现[报价]|实时|累[计計]|本[周月]已|今[週月]|これまで',
);
const TALLY = anyOf(
  words(
    'count(?:er)?|streak|consecutive|in a row|unread|uptime|progress|remaining|pending|processed|handled|queued|backlog|queue (?:depth|length|size)',
    'tokens? (?:used|spent)|context (?:used|usage)|open (?:tickets|issues|prs|tasks|items|alerts|incidents)',
    'total (?:runs|sessions|messages|requests|conversations|heartbeats|interactions|errors|trades)',
    '[a-z]*zähler|ungelesene?|fortschritt|verbleibend[a-z]*|in folge|offene [a-z]+|bearbeitete?|verarbeitete?',
    'contador|sin leer|progreso|pendientes|restantes?|racha|consecutiv[oa]s|procesad[oa]s|atendid[oa]s',
  ),
  '未[读読]|进度|進捗|已(?:处理|完成|运行|发送|使用|用)|待处理|未処理|処理済|连续|連続|计数|剩余|残り|稼働時間|(?:运行|执行|心跳|対話|実行)(?:次|回)数',
);
const MEASURE = anyOf(
  words(
    'balance|p&l|pnl|equity|portfolio value|(?:spot|share|btc|eth|gold) price|exchange rate|humidity|battery|weather|forecast',
    '(?:disk|cpu|memory|ram|gpu)(?: usage| use| load| free| temp)|load average|(?:outside|outdoor|indoor) temp(?:erature)?|aqi|latency',
    'kontostand|akku(?:stand)?|luftfeuchtigkeit|wetter|außentemperatur|füllstand|saldo|humedad|batería|cotización',
  ),
  '余额|残高|湿度|气温|気温|电量|天[气気]|使用率|股价|株価|汇率|為替|盈亏',
);
const QUANTITY = raw`(?:[$€£¥] ?\d|\d ?(?:%|°|[gmt]b\b|ms\b|[€元円度]|usd|eur)|\d[.,]\d)`;
const STATE = words(
  'running|waiting|queued|failed|pending|blocked|passing|failing|idle|open|unread|done|online|offline|up|down',
  'laufen[d]?|warten[d]?|offen|fehlgeschlagen|en (?:curso|espera|cola)|fallid[oa]s?',
);
const RUN = anyOf(
  words(
    'session|run|request|req|trace|span|conversation|correlation|invocation|turn|execution|sitzungs?|lauf|anfrage|sesión|ejecución|solicitud|petición|conversación',
  ),
  '会话|會話|请求|运行|追踪|对话|セッション|リクエスト|実行|トレース',
);
/** Has a digit, and is no row of zeros or other stand-in. */
const ID_VALUE = raw`["'#]?(?=[\w:.-]{0,40}[1-9${DATE}])(?![\w-]*(?:xxx|12345|abc123))[\w:.${DATE}${TIME}-]{4,}`;

type Row = readonly [kind: LineKind, match: RegExp, unless?: RegExp];

/** These fire wherever they stand, bar code. */
const CERTAIN: readonly Row[] = [
  ['stamp', pattern`^[(\[]?(?=.*${DATE})(?=.*${TIME})${WHEN}[)\].]?$`],
  [
    'stamp',
    pattern`^[(\["]?${LAST_UPDATED}(?:${WHEN}|${LABEL_END}(?:${TODAY}|${NUMBER}))`,
    pattern`${VALUE}.*${RULE.source}(?<![(].*)`,
  ],
  [
    'clock',
    pattern`^[(\[]?(?:the )?${PRESENT}(?: \([^)]*\)| in [a-z ]{3,20})?${WHEN}`,
    pattern`${VALUE}.*${words('if|when|unless')}`,
  ],
];

const HISTORY = pattern`${words('was|were|has been|wurde|fue|originally|first|once|since')}.*${VALUE}`;

/** These fire unless the line reads as a rule. */
const LIKELY: readonly Row[] = [
  ['stamp', pattern`^[(\[]?${DATE}[)\].]?$`],
  [
    'stamp',
    pattern`(?:^|[(\[|·—–;,.-] ?)(?:\S+ ){0,2}[^\s\d]{0,6}${REWRITTEN}(?: (?:automatically|automatisch|automáticamente|time|date|by [\w .-]{1,30}?))?${WHEN}${AFTER_STAMP}`,
    HISTORY,
  ],
  [
    'stamp',
    pattern`^(?:\S+ ){0,4}[^\s\d]{0,6}${REWRITTEN}.{0,30}${DATE}${JOINER}*${TIME}`,
    HISTORY,
  ],
  ['stamp', pattern`${DATE}(?: ?${TIME})? ?(?:更新|時点|現在|时点)[)。]?$`],
  [
    'stamp',
    pattern`${LATEST}[^.:;${VALUE.slice(1, -1)}]{0,24}${ROUTINE}[^.;${VALUE.slice(1, -1)}]{0,30}[${DATE}${TIME}${RELATIVE}]`,
    pattern`${words('last (?:year|month|week|spring|summer|autumn|fall|winter)|train|bus|ferry|tram|check-in is')}`,
  ],
  [
    'stamp',
    pattern`${LATEST}[^.;]{1,40}(?:${DATE}${JOINER}*${TIME}|${RELATIVE}|${TODAY}${JOINER}*${TIME})`,
  ],
  [
    'stamp',
    pattern`^(?:\S+ ){0,4}${ROUTINE}(?:${JOINER}*${RELATIVE}|${LABEL_END}${DATE}${JOINER}*${TIME}$)`,
    HISTORY,
  ],
  [
    'stamp',
    pattern`^${anyOf(words('next|nächste[rs]?|próxim[oa]'), '下一?次|次回')}[^.:]{0,16}${ROUTINE}[^.]{0,12}(?:${DATE}|${TODAY})${JOINER}*${TIME}`,
  ],
  [
    'clock',
    pattern`${PRESENT}(?: \([^)]*\))?${WHEN}`,
    pattern`${words('local time|server time')} ${VALUE}`,
  ],
  [
    'clock',
    pattern`^(?:${TODAY}|now|jetzt|ahora|现在|現在)(?:${LABEL_END}| ?[(,—–-] ?| )(?:${WEEKDAY},? ?)?[${DATE}${TIME}${WEEKDAY}]`,
  ],
  [
    'clock',
    pattern`^(?:it(?: i|')s|es ist|(?:time|clock|uhrzeit|hora)${LABEL_END}${DATE})${WHEN}(?: here| now|\.|$)`,
  ],
  [
    'counter',
    pattern`\d+ (?:more )?(?:days?|hours?|weeks?|sleeps) (?:left|to go|until|till|remain)|^days (?:until|till|left|since|remaining)[^:]*: ?\d|noch \d+ tage|(?:faltan|quedan) \d+ días|(?:还[有剩]|あと|残り|倒计时:?) ?\d+ ?[天日]`,
  ],
  [
    'id',
    pattern`(?:^|[^a-z]|x-)${RUN}[ _-]?(?:id|uuid|kennung|编号)(?:${LABEL_END}| is | )${ID_VALUE}`,
  ],
  [
    'id',
    pattern`${words('id|identificador')} de (?:la |esta )?${RUN}(?: actual)?${LABEL_END}${ID_VALUE}`,
  ],
  [
    'id',
    pattern`(?:${words('this|current|active|aktuelle[r]?')} |本次|当前|今回の|現在の)${RUN}(?:${LABEL_END}| is )${ID_VALUE}`,
  ],
  [
    'id',
    pattern`^(?:session|run|trace|request|pid|nonce)${LABEL_END}(?=\S*\d\S*\d\S*\d)${ID_VALUE}(?:$| ?[(,|·])`,
  ],
  [
    'id',
    pattern`${words('this is|you are|we are')}.{0,30}${words('turn|message|run|session|iteration|heartbeat')} (?:#|number )?\d`,
  ],
  [
    'counter',
    pattern`^${words('heartbeat|beat|run|cycle|tick|iteration|turn|wake-?up|loop')} (?:#|no\. ?)\d{2,}`,
    FIXED_NUMBER,
  ],
  [
    'counter',
    pattern`^[^:.]{0,40}(?:${TALLY}|${NOW})[^:.]{0,30}${LABEL_END}(?:day |~)?${NUMBER}`,
    pattern`${FIXED_NUMBER.source}|${words('version|address|port|phone|rate|salary|rent|age|word count|count:\\s?\\d+ words')}|: ?v?\d+\.\d+\.\d`,
  ],
  [
    'counter',
    pattern`^(?=.*${NUMBER})(?=.*${TALLY})(?=.*(?:${NOW}|\d ?(?:/|of|von|de) ?\d|\d ?%))`,
    FIXED_NUMBER,
  ],
  [
    'counter',
    pattern`${NUMBER}[\d,.]*k? (?:[a-zäöüáéíóúñ-]+ ){1,3}(?:so far|today|this session|since (?:the )?(?:last )?(?:restart|boot|reset)|in a row|and counting|bisher|hasta ahora)`,
    FIXED_NUMBER,
  ],
  [
    'counter',
    pattern`(?:今[天日]|本[日周月]|累[计計]|目前|当前)[^。,]{0,8}已[^。,]{0,6}\d|(?:累[计計]|已连续|連続)[^。,]{0,8}\d`,
    FIXED_NUMBER,
  ],
  [
    'reading',
    pattern`^(?=.*${QUANTITY})(?=.*${NOW})`,
    pattern`${FIXED_NUMBER.source}|${DATE}|\d\.\d+\.\d|${words('version|v\\d|python|node|costs?|pays?|plan|salary|rent|uses?|using|runs?|release')}|版本|バージョン`,
  ],
  [
    'reading',
    pattern`^[^:.]{0,24}${MEASURE}[^:.]{0,16}(?:${LABEL_END}| (?:is )?at | )[^.;]{0,16}${QUANTITY}`,
    pattern`${FIXED_NUMBER.source}|${DATE}|\d ?[–-] ?\d|${words('ideal|prefer[a-z]*|capacity|opening|between')}`,
  ],
  [
    'reading',
    pattern`${words('reads|reading|is trading|trading at|trades at|stands at|sits at|is showing|notiert|cotiza|marca')} .{0,12}${QUANTITY}`,
    FIXED_NUMBER,
  ],
  [
    'reading',
    pattern`\d.{0,20}(?:[(, ][+−-]|[▲▼↑↓] ?|上涨|下跌|前日比 ?[+-]?)\d+[.,]\d+ ?%`,
    pattern`${FIXED_NUMBER.source}|${DATE}`,
  ],
  ['status', pattern`\d+ ${STATE}[,;/·] ?\d+ ${STATE}|\d+ (?:uncommitted|unpushed)`, FIXED_NUMBER],
  [
    'status',
    pattern`^(?:\S+ ){0,2}${anyOf(words('current(?:ly)? (?:task|focus|status|state|mood|step|branch|blocker|working on|doing|blocked on|waiting (?:on|for))|active (?:task|branch|jobs?)|working on|in flight|in progress|blocked on|waiting (?:on|for)|now playing', 'aktuelle[r]? (?:aufgabe|status|stand|fokus)|in arbeit|(?:tarea|estado) actual|en curso'), '当前(?:任务|状态|进展)|正在(?:进行|处理)|現在の(?:タスク|作業|状[態況])|作業中|対応中')}${LABEL_END}[^\s${CODE}(<\[{_]`,
  ],
  [
    'status',
    pattern`^(?:status|state|estado|状态|状態)${LABEL_END}(?:running|waiting|blocked|in progress|idle|degraded|paused|syncing|retrying)|^(?:currently|right now,?) (?:i.m |i am )?(?:working|waiting|debugging|blocked|migrating|fixing|investigating|drafting|running)|^(?:目前|当前|现在)?正在`,
  ],
];

const firstMatch = (rows: readonly Row[], shape: string): LineKind | undefined =>
  rows.find(([, match, unless]) => match.test(shape) && !unless?.test(shape))?.[0];

export function signalOf(shape: string): Signal | undefined {
  const certain = firstMatch(CERTAIN, shape);
  if (certain) return { kind: certain, isCertain: true };
  const likely = RULE.test(shape) ? undefined : firstMatch(LIKELY, shape);
  return likely && { kind: likely, isCertain: false };
}
