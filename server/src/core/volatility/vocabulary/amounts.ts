// Words for numbers that move.
import { terms } from '../patterns';

/** A number that goes up or down by itself. */
export const TALLY = terms`
  count(?:er)?, tally, streak, consecutive, in a row, unread, unanswered, uptime, progress,
  remaining, left, pending, outstanding, overdue, waiting, queued, in (?:the )?queue, backlog,
  processed, handled, answered, served, completed, sent, received, used, spent, spend, consumed, logged,
  queue (?:depth|length|size), (?:token|context|api|quota) usage, elapsed, running total,
  tokens in context,
  (?:open|new|active|failed|failing) (?:tickets|issues|prs|pull requests|tasks|items|alerts|incidents|orders|jobs|messages|tests|sessions|todos),
  (?:total|lifetime) (?:runs|sessions|messages|requests|conversations|heartbeats|interactions|errors|trades|tokens),
  times (?:run|woken|asked|restarted), failures, errors, misses, attempts, strikes, followers, subscribers, in stock,
  ~zähler~, ungelesen~, fortschritt, verbleibend~, übrig, in folge, offene~, bearbeitete?,
  verarbeitete?, verbraucht~, gesendete?, erledigte?, warteschlange, laufzeit,
  contador, sin leer, no leídos, progreso, pendientes, restantes?, racha, consecutiv[oa]s, seguidos,
  (?:proces|atend|envi|complet|us|consum)[ai]d[oa]s, abiert[oa]s, fallid[oa]s, en cola,
  未[读読], 进度, 已(?:处理|完成|运行|发送|使用|用|回复|读), 待(?:处理|办|回复), 连续, 计数, 剩余, 库存,
  進捗, 未(?:処理|対応|完了), 処理(?:済|件数), 連続, 残り, 稼働時間, 通算, 在庫, カウン[トタ],
  (?:运行|执行|心跳|对话|対話|実行|起動|失[败敗]|重试)(?:次|回)数
`;

/** What is numbered anew each time that it happens. */
export const ROUND = terms`
  heartbeat, beat, run, cycle, tick, iteration, turn, wake-?up, loop, session, poll, revision, rev,
  attempt, retry, job, message, conversation, batch, sweep, boot,
  durchlauf, lauf, sitzung, versuch, ciclo, ejecución, sesión, intento, turno, latido
`;

/** What a sensor, a monitor or a market reports. */
export const MEASURE = terms`
  balance, (?:checking|savings|current) account, wallet, p&l, pnl, equity, portfolio(?: value)?, net worth, (?:spot|share|stock) price, btc, eth,
  bitcoin, gold, exchange rate, (?:eur|usd|gbp)/[a-z]{3}, s&p ?500, nasdaq, dax,
  weather, forecast, outside, outdoors?, indoors?, inside, humidity, wind, feels like, aqi, uv, air quality,
  traffic, spo2, glucose, ink, toner,
  pm2\.5, co2, pollen, (?:soil )?moisture, (?:water|river|tank|fuel) level, battery, charge, charging, solar,
  (?:cpu|gpu|room|water|pool|greenhouse|fridge|freezer) temp~, power draw,
  (?:disk|memory|mem|ram|swap|storage|vram) (?:usage|use|used|free), free (?:disk|space|memory),
  cpu, load(?: average| avg)?, latency, ping, p9[59], error rate,
  kontostand, ~kurs, akku~, ladestand, luftfeucht~, wetter, außen~, draußen, füllstand, pegel~,
  ~auslastung,
  saldo, humedad, batería, cotización, exterior, clima, sensación térmica, nivel del?, uso de~,
  余额, 指数, 负载, 温度, 湿度, 气温, 室温, 室外, 电量, 天[气気], 使用率, 占用, 股价, 汇率, 盈亏, 空气质量, 水位,
  残高, 気温, 体感温度, 風速, 残量, 株価, 為替, 日経平均, ドル円, 空き容量
`;

/** A part of a machine, of which a percentage is a reading and a size is not. */
export const RESOURCE = terms`
  disk, memory, mem, ram, swap, storage, gpu, vram, context, speicher~, festplatte, disco, memoria,
  内存, 磁盘, メモリ, ディスク
`;

/** Words that say a number was just read off, or is on the move. */
export const OBSERVED = terms`
  reads(?= [$€]?-?\d), (?:is )?(?:trading|hovering|sitting|holding) (?:at|around|near), (?:trades|stands|sits) at,
  is showing, (?:is|are) at (?:\d+ ?%|[$€£]\d+), ^it(?:'s| is) -?\d+, raining, snowing, rising, falling, climbing, trending, (?:up|down) (?:from )?[$€]?\d[\d.]*%?,
  \d ?(?:%|[gmt]b) (?:free|full|used|left|done|complete|charged), cloudy, overcast, sunny, drizzle,
  light rain, showers,
  notiert, tendenz, steigend, fallend, bewölkt, sonnig, belegt, frei,
  cotiza, marca, está a(?= \d), subiendo, bajando, nublado, soleado, despejado, libres?,
  上涨, 下跌, 涨幅, 跌幅, 多云, 小雨, 晴, 前日比, 曇り, 上昇中, 下落
`;

/** What follows a count to say that it is still going. */
export const SO_FAR = terms`
  so far, today, this (?:session|week|month), since (?:the )?(?:last|restart|boot|midnight),
  in a row, and counting, unread, remaining, in the queue, online,
  bisher, heute, ungelesene?, in folge,
  hasta ahora, hoy, sin leer, seguidos
`;

export const UNIT = terms`
  [gmt]i?b, ms, k?wh?, km/h, mph, ppm, hpa, kg, bpm, usd, eur, degrees, grados, grad, 元, 円, 度
`;
