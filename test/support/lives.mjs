// Seeded histories of a workspace that an agent keeps. They need neither a test runner nor a build.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';

const DAY_SECONDS = 24 * 60 * 60;
const START_SECONDS = Date.UTC(2026, 0, 1) / 1000;

/** Each habit changes the state in one way. A life mixes a few, with weights of its own. */
const HABITS = {
  diary: (state, { day, sentence }) => state.diary.push(`### ${day}\n\n- ${sentence()}\n`),
  notes: (state, { sentence }) => state.notes.push(`## ${sentence(3)}\n\n${sentence()}\n`),
  status: (state, { sentence }) => (state.status = [sentence(), sentence()]),
  focus: (state, { sentence }) => (state.focus = sentence()),
  fact: (state, { sentence, pick }) => pick(state.facts).push(`- ${sentence()}`),
  rule: (state, { sentence, pick }) => pick(state.rules).push(`- Never ${sentence()}`),
};

const sections = (lists) => lists.map((lines) => `${lines.join('\n')}\n`);

const filesOf = ({ rules, soul, focus, stamp, facts, status, diary, notes }) => ({
  'AGENTS.md': ['# Agents\n', ...sections(rules)].join('\n'),
  'SOUL.md': ['# Soul\n', ...sections(soul)].join('\n'),
  'USER.md': `# User\n\nCurrent focus: ${focus}\n\n${soul[0].slice(1, 9).join('\n')}\n`,
  'MEMORY.md': [
    `# Memory\n${stamp ? `\nLast updated: ${stamp}\n` : ''}`,
    ...sections([...facts, ['## Status\n', ...status]]),
    '## Diary\n',
    ...diary.slice(-15),
    ...notes.slice(-15),
  ].join('\n'),
});

/** The files at each of `count` commits. With 20 `lines` to a section they make about 25 KB. */
export function lifeOf(seed, count, lines = 20) {
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 20 * count + 100 });
  const words = fc.sample(fc.lorem({ maxCount: 1 }), { seed, numRuns: 499 });
  let [drawn, said] = [0, 0];
  const pick = (items) => items[numbers[drawn++] % items.length];
  const word = () => words[(said++ * (1 + Math.floor(said / words.length))) % words.length];
  const sentence = (length = 10) => `${Array.from({ length }, word).join(' ')}.`;
  const lists = (length) =>
    Array.from({ length }, () => [
      `## ${sentence(2)}\n`,
      ...Array.from({ length: lines }, () => `- ${sentence()}`),
    ]);
  const state = { rules: lists(7), soul: lists(3), facts: lists(4), diary: [], notes: [] };
  Object.assign(state, { status: [sentence()], focus: sentence() });
  const habits = Object.values(HABITS).flatMap((habit) => Array(pick([0, 1, 1, 3, 8])).fill(habit));
  const isStamped = pick([true, false]);

  return Array.from({ length: count }, (_, index) => {
    const day = new Date(1000 * (START_SECONDS + index * DAY_SECONDS)).toISOString().slice(0, 10);
    const before = filesOf(state)['MEMORY.md'];
    pick([HABITS.fact, ...habits])(state, { day, sentence, pick });
    if (isStamped && (index === 0 || filesOf(state)['MEMORY.md'] !== before)) state.stamp = day;
    return { ...filesOf(state), [`memory/${day}.md`]: sentence() };
  });
}

/** Makes the folder a repository with these commits, a day apart, and checks out the last. */
export function commitAll(folder, revisions) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = revisions.flatMap((files, index) => [
    'commit refs/heads/main\n',
    `committer Ada <ada@example.org> ${START_SECONDS + index * DAY_SECONDS} +0000\n`,
    data('Save'),
    ...Object.entries(files).map(([name, text]) => `M 100644 inline ${name}\n${data(text)}`),
  ]);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (args, options) => execFileSync('git', args, { cwd: folder, env, ...options });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], { input: input.join('') });
  git(['reset', '--quiet', '--hard']);
}
