// Whole processes of the command line.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { sideBySide } from './timing.mjs';
import { CLI, inScratch, inWorkspace, prose } from './workspace.mjs';

/** The manual is denser than most instructions are, in code blocks, tables, numbers and dates. */
function fillWithManual(root) {
  const pages = fs.readdirSync('docs').filter((name) => name.endsWith('.md'));
  let rest = pages.map((name) => fs.readFileSync(path.join('docs', name), 'utf8')).join('\n');
  for (const name of fs.readdirSync(root).filter((each) => each.endsWith('.md'))) {
    const { length } = fs.readFileSync(path.join(root, name), 'utf8');
    fs.writeFileSync(path.join(root, name), rest.slice(0, length));
    rest = rest.slice(length);
  }
}

export const check = () =>
  inWorkspace(55, async ({ root, env }) => {
    const node =
      (...args) =>
      () =>
        assert.ok(spawnSync(process.execPath, args, { env, cwd: root }).stderr.length === 0);
    const measure = (text) =>
      sideBySide(
        50,
        {
          [`check, ${text}`]: node(CLI, 'check'),
          'An empty Node process': node('-e', ''),
        },
        'An empty Node process',
      );
    await measure('55 KB');
    fillWithManual(root);
    await measure('55 KB of the manual');
  });

function timeHook(name, runs, { env, cwd, file }) {
  const input = JSON.stringify({ cwd, tool_input: { command: 'ls' } });
  const node = (...args) =>
    assert.equal(spawnSync(process.execPath, args, { env, cwd, input }).stderr.length, 0);
  node(CLI, 'hook');
  const works = {
    [`hook, nothing changed, ${name}`]: () => node(CLI, 'hook'),
    'hook, after an edit'() {
      fs.appendFileSync(file, '.');
      node(CLI, 'hook');
    },
    'check --no-history': () => node(CLI, 'check', '--no-history'),
    'An empty Node process': () => node('-e', ''),
  };
  return sideBySide(runs, works, 'An empty Node process');
}

export async function hook() {
  await inWorkspace(55, ({ root, env }) =>
    timeHook('55 KB', 30, { env, cwd: root, file: path.join(root, 'MEMORY.md') }),
  );
  await inScratch(({ root: home, env }) => {
    const cwd = path.join(home, 'repository');
    fs.mkdirSync(cwd);
    writeRepository(cwd);
    return timeHook('100,000 files', 10, { env, cwd, file: path.join(cwd, 'AGENTS.md') });
  });
}

/** 100 packages with 40,000 files, every other with instructions; and 60,000 in node_modules. */
function writeRepository(root) {
  function write(name, text = '') {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  execSync('git init --quiet', { cwd: root });
  write('.gitignore', 'node_modules\ndist\n');
  write('.codex/config.toml');
  write('AGENTS.md', prose(8000, 0));
  for (const name of ['CLAUDE.md', 'GEMINI.md']) write(name, '@AGENTS.md\n');
  for (let n = 0; n < 100; n += 2) write(`packages/p${n}/AGENTS.md`, prose(2000, n + 1));
  for (let n = 0; n < 40_000; n++) write(`packages/p${n % 100}/src/d${n % 4000}/f${n}.ts`);
  for (let n = 0; n < 60_000; n++) write(`node_modules/m${n % 1000}/d${n % 6000}/f${n}.js`);
}

export const discovery = () =>
  inScratch(({ root: home, env }) => {
    const cwd = path.join(home, 'repository');
    fs.mkdirSync(cwd);
    writeRepository(cwd);
    const run =
      (...args) =>
      () =>
        assert.equal(spawnSync(process.execPath, [CLI, ...args], { env, cwd }).status < 2, true);
    return sideBySide(10, {
      'render, in 100,000 files': run('render'),
      'inspect --all': run('inspect', '--all'),
      'check, of three harnesses and 51 folders': run('check'),
    });
  });

/** Each working folder has an AGENTS.md that Claude Code passes over, and so one fix. */
export async function fixes() {
  for (const count of [75, 150, 300]) {
    await inScratch(({ root: home, env }) => {
      const cwd = path.join(home, 'repository');
      for (let n = 0; n < count; n++) {
        fs.mkdirSync(path.join(cwd, `p/m${n}`), { recursive: true });
        fs.writeFileSync(path.join(cwd, `p/m${n}/AGENTS.md`), `Rules of package ${n}.\n`);
      }
      execSync('git init --quiet', { cwd });
      fs.writeFileSync(path.join(cwd, 'AGENTS.md'), prose(2000, 0));
      fs.writeFileSync(path.join(cwd, 'CLAUDE.md'), prose(2000, 1));
      const run =
        (...args) =>
        () =>
          assert.equal(
            spawnSync(process.execPath, [CLI, 'check', ...args], { env, cwd }).status,
            1,
          );
      return sideBySide(3, {
        [`check, ${count} working folders`]: run(),
        'with --dry-run --unsafe-fixes': run('--dry-run', '--unsafe-fixes'),
      });
    });
  }
}
