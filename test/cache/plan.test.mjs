import { describe, expect, test } from 'vitest';
import { describeHabit, describeMonth, describePlan, renderPrompt } from '../../server/src/core';
import { providerOf } from '../../server/src/core/analysis/cache/providers';
import { adviceFor, below, dateOf, prose, times } from '../support/history.mjs';
import { applyFix, BOUNDARY, inspectFiles, release } from '../support/workspace.mjs';

const LATEST = release('2026.9.6');
const SOUL = `# Soul\n\n${prose(20, 'voice')}`;
const section = (title, text) => `## ${title}\n\n${text}\n`;
const entries = (count, lines = 1) =>
  times(count, (n) => `### ${dateOf(n)}\n\n${prose(lines, `day ${n}`)}\n`).join('');
const movesOf = ({ report }) =>
  report.plan.moves.map(({ kind, file, title }) => `${kind} ${file} ${title}`.trim());
const stableOf = (files, userConfig = LATEST) =>
  renderPrompt(inspectFiles(files, userConfig), 'stable');

/** A stamp that follows a log, beside long text that never changes. */
const diary = (n) => ({
  'SOUL.md': SOUL,
  'MEMORY.md': `# Memory\n\nLast updated: ${dateOf(n)}\n\n${section('People', prose(300, 'people'))}${section('Log', entries(n + 1))}`,
});

describe('a log and its stamp', () => {
  const revisions = times(21, diary);

  test('move together, since neither pays alone, and the rest stays cached', async () => {
    const advice = await adviceFor(revisions, LATEST);
    expect(movesOf(advice)).toEqual([
      'below MEMORY.md Last updated: 2026-01-21',
      'below MEMORY.md Log',
    ]);
    expect(describePlan(advice.report)[0]).toBe(
      'With this plan, 20 of the last 20 changes would have kept the cache, against 0 without it.',
    );
    expect(advice.report.backtest).toMatchObject({
      before: { kept: 0 },
      after: { kept: 10, changes: 10 },
    });

    const moved = applyFix(revisions.at(-1), advice);
    const later = `${moved['MEMORY.md'].replace('updated: 2026-01-21', 'updated: 2026-02-01')}\n### 2026-02-01\n`;
    expect(stableOf({ ...moved, 'MEMORY.md': later })).toBe(stableOf(moved));
    expect(stableOf(moved)).toContain('Fact 300 about people');
  });

  test('a second plan is empty, and says what the first gained', async () => {
    const moved = applyFix(revisions.at(-1), await adviceFor(revisions, LATEST));
    const { report, changes } = await adviceFor(revisions, LATEST, { today: moved });
    expect(changes).toEqual([]);
    expect(describePlan(report)[0]).toMatch(
      /^No move pays\..* With the files as they are now, 2\d of the last 21/,
    );
  });

  test('money comes only from a price that is given', async () => {
    expect((await adviceFor(revisions, LATEST)).report.plan.money).toBeNull();
    const { plan } = (await adviceFor(revisions, { ...LATEST, cache: { price: 10 } })).report;
    const saved = plan.before.tokens.wholeBlock - plan.after.tokens.wholeBlock;
    expect(plan.money).toBeCloseTo((saved * (1.25 - 0.1) * 10) / 1e6);
  });

  test('nothing is planned where caching is off', async () => {
    const { report } = await adviceFor(
      revisions,
      release('2026.9.6', { params: { cacheRetention: 'none' } }),
    );
    expect(report.plan).toMatchObject({
      moves: [],
      reason: 'Caching is turned off, so no move can help.',
    });
  });
});

test('a file that is rewritten all over goes below the boundary whole', async () => {
  const revisions = times(25, (n) => ({
    'SOUL.md': SOUL,
    'MEMORY.md': times(12, (at) =>
      section(`Topic ${'abcdefghijkl'[at]}`, 'x'.repeat(1 + Math.floor((n + at) / 12))),
    ).join(''),
  }));
  const advice = await adviceFor(revisions, LATEST);
  expect(movesOf(advice)).toEqual(['whole-file MEMORY.md']);
  expect(applyFix(revisions.at(-1), advice)['MEMORY.md']).toBe(
    `${BOUNDARY}\n${revisions.at(-1)['MEMORY.md']}`,
  );
});

test('no move pays when a large text changes and many conversations would read it uncached', async () => {
  const revisions = times(12, (n) => ({
    'SOUL.md': SOUL,
    'MEMORY.md': prose(400, `thing ${'x'.repeat(n)}`),
  }));
  const planWith = (conversationsPerChange) =>
    adviceFor(revisions, { ...LATEST, cache: { conversationsPerChange } });
  expect((await planWith(0)).changes).not.toEqual([]);
  expect((await planWith(10)).report.plan).toMatchObject({
    moves: [],
    reason: expect.stringMatching(/^No move pays.*too large/),
  });
});

test('a log leaves the prompt only when it is too costly to keep', async () => {
  const revisions = times(15, (n) => ({
    'SOUL.md': SOUL,
    'MEMORY.md': section('Log', entries(n + 10, 15)),
  }));
  const planWith = (conversationsPerChange) =>
    adviceFor(revisions, { ...LATEST, cache: { conversationsPerChange } });
  expect(movesOf(await planWith(0))).toEqual(['below MEMORY.md Log']);
  const advice = await planWith(10);
  expect(movesOf(advice)).toEqual(['out MEMORY.md Log']);
  expect(advice.report.plan.after.conversationRereads).toBe(0);
  expect(applyFix(revisions.at(-1), advice)['memory/log.md']).toContain(entries(24, 15).trim());
});

test('rules stay where sub-agents read them, however often they change', async () => {
  const revisions = times(12, (n) => ({
    'AGENTS.md': `# Agents\n\n${section('Habits', times(n + 1, (at) => `- Never do thing ${'x'.repeat(at)}.`).join('\n'))}`,
    'SOUL.md': SOUL,
  }));
  const { plan } = (await adviceFor(revisions, LATEST)).report;
  expect(plan.moves).toEqual([]);
  expect(plan.refused).toMatchObject([
    { title: 'Habits', detail: expect.stringMatching(/^It holds rules/) },
  ]);
});

test('no plan is offered when one from the older half did not pay on the newer', async () => {
  const revisions = times(21, (n) => ({
    'SOUL.md': `${SOUL}\nMood: ${'a'.repeat(Math.min(n, 10) + 1)}\n`,
    'USER.md': `${SOUL}\nPlace: ${'b'.repeat(Math.max(n, 10))}\n`,
  }));
  const advice = await adviceFor(revisions, LATEST);
  expect([movesOf(advice), advice.changes]).toEqual([[], []]);
  expect(advice.report.plan.reason).toContain('saved nothing on the newer 10 changes');
  expect(advice.report.backtest).toMatchObject({ moves: 1, after: { kept: 0, changes: 10 } });
});

test('where any prefix is cached, only a change early in the prompt is worth a move', async () => {
  const userConfig = { ...LATEST, cache: { model: 'openai/gpt-5.4' } };
  const stamped = (name) =>
    times(12, () => ({
      'AGENTS.md': SOUL,
      'SOUL.md': prose(300, 'x'),
      'MEMORY.md': 'Facts.\n',
    })).map((files, n) => ({
      ...files,
      [name]: `${files[name]}\nLast updated: ${dateOf(n)}\n`,
    }));
  expect(movesOf(await adviceFor(stamped('AGENTS.md'), userConfig))).toHaveLength(1);
  expect(movesOf(await adviceFor(stamped('MEMORY.md'), userConfig))).toEqual([]);
});

test('in OpenHands, the text goes to the suffix', async () => {
  const project = JSON.stringify({
    harness: 'openhands',
    options: { system_prompt_file: 'prompt.md' },
  });
  const revisions = times(12, (n) => ({
    '.prompt-inspector.json': project,
    'prompt.md': `${prose(300, 'x')}\nSprint goal: ${'x'.repeat(n + 1)}\n`,
  }));
  const advice = await adviceFor(revisions);
  expect(advice.report.plan.after.kept).toBe(11);
  expect(renderPrompt(inspectFiles(applyFix(revisions.at(-1), advice)), 'volatile')).toContain(
    'Sprint goal',
  );
});

test('a file with a mark and CRLF keeps both', async () => {
  const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const revisions = times(12, (n) => ({
    'SOUL.md': SOUL,
    'MEMORY.md': saved(diary(n)['MEMORY.md']),
  }));
  const moved = applyFix(revisions.at(-1), await adviceFor(revisions, LATEST))['MEMORY.md'];
  expect(moved).toMatch(/^\uFEFF(?:[^\n]*\r\n)+$/);
  expect(below(moved)).toContain('## Log');
});

test.each([
  ['anthropic/claude-opus-4-6', 'wholeBlock', 4096],
  ['openrouter/anthropic/claude-opus-4.7', 'wholeBlock', 2048],
  ['claude-opus-5', 'wholeBlock', 512],
  ['claude-sonnet-4-5-20250929', 'wholeBlock', 1024],
  ['openai/gpt-5.6', 'wholeBlock', 1024],
  ['openai/gpt-5.4', 'fromFirstChange', 1024],
  ['o3-mini', 'fromFirstChange', 1024],
  ['google/gemini-2.5-pro', 'fromFirstChange', 2048],
  ['ollama/gpt-oss:20b', 'fromFirstChange', 0],
  [undefined, 'wholeBlock', 1024],
])('%s matches by %s from %i tokens', (model, matching, minimumTokens) => {
  expect(providerOf(model)).toMatchObject({ matching, minimumTokens });
});

test.each([
  ['gpt-4o-mini', 0.5],
  ['openai/gpt-4.1', 0.25],
  ['claude-opus-5-5', 0.05],
  ['claude-fable-5.1', 0.025],
  ['claude-opus-4-5', 0.1],
])('a read from the cache of %s costs %d', (model, read) => {
  expect(providerOf(model).read).toBe(read);
});

test.each([
  ['litellm', 'openai-completions', undefined, 'none', /nothing is cached until/],
  ['litellm', 'openai-completions', 'long', 'long', /^$/],
  ['relay', 'openai-completions', 'long', 'none', /has no effect/],
  ['relay', 'anthropic-messages', 'long', 'long', /^$/],
  ['openrouter', 'openai-completions', undefined, 'short', /^$/],
  ['amazon-bedrock', undefined, 'standard', 'short', /^"standard" is no value/],
])(
  'Claude through %s (%s) set to %s is kept for %s',
  async (id, api, cacheRetention, kept, words) => {
    const userConfig = release('2026.9.6', {
      model: `${id}/claude-opus-4-6`,
      params: { cacheRetention },
    });
    userConfig.options.config.models = { providers: { [id]: { api } } };
    const { retention, settings } = inspectFiles(diary(0), userConfig).discovery.caching;
    expect([retention, settings[0].advice ?? '']).toEqual([kept, expect.stringMatching(words)]);
    const { report } = await adviceFor(times(2, diary), userConfig);
    expect(report.history.lost.wholeBlock > 0).toBe(kept !== 'none');
  },
);

test.each([
  ['too little history for a plan: 9 changes', times(10, diary), LATEST],
  [
    'while MEMORY.md is cut',
    times(14, (n) => ({
      'SOUL.md': SOUL,
      'MEMORY.md': section('Focus', prose(n + 1, 'work')) + section('People', prose(300, 'people')),
    })),
    { ...release('2026.9.6', { bootstrapMaxChars: 6000 }), cache: { conversationsPerChange: 10 } },
  ],
  [
    'caches a message whole',
    times(14, (n) => ({ ...diary(0), 'USER.md': `Last updated: ${dateOf(n)}` })),
    { ...LATEST, cache: { model: 'gpt-5.6' } },
  ],
])('the obstacle is named: %s', async (words, revisions, userConfig) => {
  const { report, changes } = await adviceFor(revisions, userConfig);
  expect([report.plan.reason, changes]).toEqual([expect.stringContaining(words), []]);
});

describe('what the misses come to', () => {
  const reportOn = async (daysApart, cache) =>
    (await adviceFor(times(9, diary), { ...LATEST, cache }, { daysApart })).report;

  test('is given for a month, in money and seconds when their rates are', async () => {
    const { monthly, history } = await reportOn(1, { price: 10, tokensPerSecond: 100 });
    const tokens = Math.round((history.lost.wholeBlock * 30) / 8);
    expect(monthly).toEqual({
      days: 8,
      misses: 30,
      tokens,
      money: expect.closeTo((tokens * 1.15 * 10) / 1e6),
      seconds: tokens / 100,
      isTrivial: false,
    });
  });

  test('is called trivial when it is', async () => {
    expect(describeMonth(await reportOn(30)).join(' ')).toMatch(/about 1 miss and.*too little/);
  });

  test('falls with the habit of folding notes in once a day, unless edits are that rare', async () => {
    const { monthly, habit } = await reportOn(1 / 4);
    expect([monthly.misses, habit.saving.misses, habit.folder]).toEqual([120, 75, 'memory']);
    expect(describeHabit(await reportOn(1))[0]).toContain('would have saved nothing');
  });
});

describe('settings that work against each other', () => {
  const adviceOn = (defaults) =>
    inspectFiles({ 'SOUL.md': SOUL }, release('2026.9.6', defaults))
      .discovery.caching.settings.filter(({ advice }) => advice)
      .map(({ name }) => name);
  const long = { params: { cacheRetention: 'long' } };
  const pruning = (ttl) => ({ contextPruning: { mode: 'cache-ttl', ttl } });
  test.each([
    [{}, ['heartbeat.every']],
    [{ heartbeat: { every: '0m' } }, []],
    [{ ...long, heartbeat: { every: '55m' }, ...pruning('1h') }, []],
    [{ ...long, heartbeat: { every: '1h30m' } }, ['heartbeat.every']],
    [{ ...long, heartbeat: { every: '55m', lightContext: true } }, ['heartbeat.every']],
    [{ ...long, ...pruning('5m') }, ['contextPruning']],
    [{ params: { cacheRetention: 'none' } }, ['cacheRetention']],
    [{ model: { primary: 'anthropic/x' }, models: { 'anthropic/x': long } }, []],
    [{ ...long, heartbeat: { every: '55m', model: 'ollama/x' } }, ['heartbeat.every']],
    [{ params: { cacheControlTtl: '1h' }, heartbeat: { every: '55m' } }, []],
    [{ model: 'google/gemini-3.1-pro' }, []],
  ])('%j', (defaults, expected) => {
    expect(adviceOn(defaults)).toEqual(expected);
  });

  test('a value of another form is never shown', () => {
    const key = 'sk-ant-api03 abcdefghijklmnop';
    const defaults = {
      model: key,
      heartbeat: { every: key },
      params: { cacheRetention: key },
      ...pruning(key),
    };
    const { caching } = inspectFiles({ 'SOUL.md': SOUL }, release('2026.9.6', defaults)).discovery;
    expect(
      JSON.stringify({ ...caching, settings: caching.settings.map(({ value }) => value) }),
    ).not.toContain('sk-');
  });
});
