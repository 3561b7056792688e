// Default `check` and `cache` in repositories with a long history, beside an empty Node process.
import assert from 'node:assert';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { commitAll } from '../support/lives.mjs';
import { sideBySide } from './timing.mjs';
import { CLI, inScratch, prose, workspaceOf } from './workspace.mjs';

const RUNS = 15;

const range = (length) => Array.from({ length }, (_, index) => index);

/** 20 packages with an AGENTS.md, 800 folders and 400 commits, for Codex and Claude Code. */
function monorepoCommits() {
  const instructions = range(20).map((n) => [`packages/p${n}/AGENTS.md`, prose(2000, n + 1)]);
  const sourceOf = (n) => `packages/p${n % 20}/src/d${n % 760}/index.ts`;
  const first = {
    '.codex/config.toml': '',
    'AGENTS.md': prose(8000, 0),
    'CLAUDE.md': '@AGENTS.md\n',
    ...Object.fromEntries([...instructions, ...range(760).map((n) => [sourceOf(n), ''])]),
  };
  const later = range(399).map((n) => {
    const name = n % 10 ? sourceOf(n) : n % 20 ? 'AGENTS.md' : instructions[n / 20][0];
    return { [name]: `${first[name]}\nChange ${n}.\n` };
  });
  return [first, ...later];
}

/** 25 KB for OpenClaw, and 200 edits all over its MEMORY.md. */
function workspaceCommits() {
  const first = workspaceOf(25);
  const lines = first['MEMORY.md'].split('\n');
  const items = range(lines.length).filter((at) => lines[at].startsWith('- '));
  const fresh = prose(40_000, 99).match(/^- .*/gm);
  const later = range(200).map((n) => {
    lines[items[(n * 7) % items.length]] = fresh[n];
    return { 'MEMORY.md': lines.join('\n') };
  });
  return [first, ...later];
}

const measure = (name, commits, commands) =>
  inScratch(({ root: home, env }) => {
    const cwd = path.join(home, 'repository');
    fs.mkdirSync(cwd);
    commitAll(cwd, commits);
    const node =
      (...args) =>
      () =>
        assert.ok(spawnSync(process.execPath, args, { env, cwd }).status < 2);
    const works = commands.map((command) => [`${command}, ${name}`, node(CLI, command)]);
    const empty = 'An empty Node process';
    return sideBySide(RUNS, { [empty]: node('-e', ''), ...Object.fromEntries(works) }, empty);
  });

export async function history() {
  await measure('a monorepo with 400 commits', monorepoCommits(), ['check']);
  await measure('25 KB with 200 edits of MEMORY.md', workspaceCommits(), ['check', 'cache']);
}
