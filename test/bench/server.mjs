// Keystrokes to the language server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { withEditor } from './editor.mjs';
import { report, sideBySide } from './timing.mjs';
import { inScratch, inWorkspace, prose } from './workspace.mjs';

const inEditor = (kilobytes, use) =>
  inWorkspace(kilobytes, (folder) =>
    withEditor(folder, 'AGENTS.md', (editor) => use({ ...folder, ...editor })),
  );

export async function diagnostics() {
  for (const [kilobytes, runs] of [
    [25, 1000],
    [250, 300],
    [2500, 40],
  ]) {
    await inEditor(kilobytes, ({ keystroke, text }) => {
      countTokens(text);
      return sideBySide(runs, {
        [`Keystroke to diagnostics, ${kilobytes} KB`]: keystroke,
        'One warm token count of that text': () => countTokens(text),
      });
    });
  }
}

function writeTrace(root) {
  const trace = path.join(root, '.openclaw', 'logs', 'cache-trace.jsonl');
  const system = `${prose(25_000, 3)}\n# Project Context\n## ${path.join(root, 'SOUL.md')}\nCalm.\n<!-- OPENCLAW_CACHE_BOUNDARY -->\n${prose(5000, 5)}`;
  fs.mkdirSync(path.dirname(trace), { recursive: true });
  fs.writeFileSync(trace, '');
  fs.truncateSync(trace, 2 ** 30);
  fs.appendFileSync(trace, `\n${JSON.stringify({ stage: 'stream:context', system })}\n`);
}

export const tree = () =>
  inEditor(25, async ({ root, keystroke, tree, save }) => {
    const update = () => keystroke().then(tree);
    await tree();
    await sideBySide(1000, { 'Keystroke to the tree with token counts, 25 KB': update });
    writeTrace(root);
    await save();
    assert.match(JSON.stringify(await tree()), /"kind":"capture"/);
    await sideBySide(1000, { 'The same with a capture in a 1 GiB trace': update });
  });

const INSTRUCTION_FILES = {
  'claude-code': 'CLAUDE.md',
  codex: 'AGENTS.md',
  copilot: 'AGENTS.md',
  'copilot-cli': 'AGENTS.md',
  'gemini-cli': 'GEMINI.md',
  llxprt: 'LLXPRT.md',
  openhands: 'AGENTS.md',
  qoder: 'AGENTS.md',
  wednesdayai: 'AGENTS.md',
};
/** Any of these makes some harness parse the file. */
const PARSED = '\n\n<!-- For people. -->\n\nSee @notes.md.\n\n```sh\nnpm test\n```\n';

/** All of the text is in the file that is typed in, as is usual for a coding agent. */
export async function harnesses() {
  const text = prose(25_000, 1) + PARSED;
  // OpenHands reads no file without it.
  const options = { load_project_skills: true };
  countTokens(text);
  for (const [harness, file] of Object.entries(INSTRUCTION_FILES)) {
    await inScratch(({ root: home, env }) => {
      const root = path.join(home, 'project');
      fs.mkdirSync(path.join(root, '.git'), { recursive: true });
      fs.writeFileSync(path.join(root, file), text);
      fs.writeFileSync(path.join(root, 'notes.md'), 'Be brief.\n');
      fs.writeFileSync(
        path.join(root, '.prompt-inspector.json'),
        JSON.stringify({ harness, options }),
      );
      return withEditor({ root, env }, file, async ({ keystroke, tree }) => {
        await sideBySide(500, {
          [`Keystroke to diagnostics, ${harness}`]: keystroke,
          'One warm token count of that text': () => countTokens(text),
        });
        const sent = (await tree()).rows.filter(({ kind }) => kind !== 'not-loaded');
        assert.match(JSON.stringify(sent), /"kind":"heading"/);
        await sideBySide(500, { 'Keystroke to the tree': () => keystroke().then(tree) });
      });
    });
  }
}

const IMPORTERS = ['CLAUDE.md', 'GEMINI.md'];

/** The last package's file is cut, so each keystroke moves its finding. */
const inMonorepo = (importersInPackages) =>
  inScratch(({ root: home, env }) => {
    const root = path.join(home, 'repository');
    function write(name, text = '') {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      fs.writeFileSync(path.join(root, name), text);
    }
    write('.git/HEAD');
    write('.codex/config.toml');
    const folders = ['.', ...Array.from({ length: 50 }, (_, n) => `packages/p${10 + n}`)];
    for (const [n, folder] of folders.entries()) {
      write(`${folder}/AGENTS.md`, prose(n === 0 ? 12_000 : n === 50 ? 24_000 : 2000, n));
      const importers = n === 0 ? IMPORTERS : importersInPackages;
      for (const name of importers) write(`${folder}/${name}`, '@AGENTS.md\n');
      write(`${folder}/src/index.ts`);
    }
    return withEditor({ root, env }, 'AGENTS.md', async ({ keystroke, published }) => {
      const last = `${folders.at(-1)}/AGENTS.md`;
      await published(last);
      const [own, all] = [[], []];
      for (let run = 0; run < 400; run++) {
        const [start, everyone] = [performance.now(), published(last)];
        await keystroke();
        own.push(performance.now() - start);
        await everyone;
        all.push(performance.now() - start);
      }
      report("Keystroke to the root file's diagnostics", own);
      report("Keystroke to all readers' diagnostics", all);
    });
  });

export async function monorepo() {
  console.log('  Three harnesses, and 50 packages with an AGENTS.md');
  await inMonorepo([]);
  console.log('  The same with a CLAUDE.md and a GEMINI.md in each package too');
  await inMonorepo(IMPORTERS);
}

export const memory = () =>
  inEditor(25, async ({ keystroke, tree, megabytes }) => {
    const sizes = [];
    for (let edit = 1; edit <= 10_000; edit++) {
      await keystroke().then(tree);
      if (edit === 1 || edit % 2000 === 0) sizes.push(megabytes());
    }
    console.log(`  Resident size with the tokenizer, every 2,000 edits: ${sizes.join(', ')} MB`);
  });
