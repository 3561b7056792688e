import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build, transform } from 'esbuild';

/** Each is megabytes of tables. */
const ENCODINGS = {
  o200k_base: 'gpt-tokenizer/encoding/o200k_base',
  cl100k_base: 'gpt-tokenizer/encoding/cl100k_base',
};
/** A run needs few of these, and together they take longer to load than a check takes. */
const LIBRARIES = {
  diff: 'diff',
  'gray-matter': 'gray-matter',
  ignore: 'ignore',
  'markdown-it': 'markdown-it',
  picomatch: 'picomatch',
  toml: 'toml-eslint-parser',
  yaml: 'yaml',
};
const MAIN = 'server/src/cli/main.ts';
const HARNESSES = 'server/src/core/harnesses';
const HARNESS_IDS = readdirSync(HARNESSES, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
/** Our own code that most runs do not need. All harnesses are detected, and few are read. */
const PARTS = {
  server: 'server/src/lsp/server.ts',
  ...Object.fromEntries(HARNESS_IDS.map((id) => [id, `${HARNESSES}/${id}/discover.ts`])),
};
const ON_USE = [...Object.values(LIBRARIES), 'entities', 'node:child_process', 'node:crypto'];

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
};

/** For what `start.ts` loads. Wrapping it there would copy it. */
const asFunction = {
  banner: '(function (exports, require, module, __dirname) {"use strict";',
  footer: '})',
};

const anyOf = (names) => new RegExp(`^(${names.join('|')})$`);

/** Each encoding and each library is a file of its own. */
const separateFiles = {
  name: 'separate-files',
  setup({ onResolve }) {
    for (const [file, name] of Object.entries({ ...ENCODINGS, ...LIBRARIES })) {
      onResolve({ filter: anyOf([name]) }, () => ({ path: `./${file}.js`, external: true }));
    }
  },
};

/** Each part is a file that loads when it is first called. */
const separateParts = {
  name: 'separate-parts',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/lsp\/server$/ }, () => ({ path: './server.js', external: true }));
    onResolve({ filter: /^\.\/discover$/ }, ({ resolveDir }) => {
      const harness = path.relative(HARNESSES, resolveDir);
      return harness in PARTS ? { path: `./${harness}.js`, namespace: 'forward' } : undefined;
    });
    onLoad({ filter: /./, namespace: 'forward' }, ({ path }) => ({
      contents: `export const discover = (...all) => require('${path}').discover(...all);`,
    }));
    onResolve({ filter: /./, namespace: 'forward' }, ({ path }) => ({ path, external: true }));

    // esbuild makes a chunk for each set of parts that share code. This leaves all of main in one.
    onResolve({ filter: anyOf(Object.keys(PARTS)) }, ({ path }) => ({ path, namespace: 'part' }));
    onLoad({ filter: /./, namespace: 'part' }, ({ path }) => ({
      contents: `export * from './${MAIN}'; export * from './${PARTS[path]}';`,
      resolveDir: '.',
    }));
  },
};

/** Puts a getter in place of each export, so that the library loads when it is first used. */
const loadOnUse = {
  name: 'load-on-use',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: anyOf(ON_USE) }, ({ path, namespace, kind, resolveDir }) =>
      namespace === 'file' && kind !== 'entry-point'
        ? { path, namespace: 'on-use', pluginData: resolveDir }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'on-use' }, async ({ path, pluginData: resolveDir }) => {
      const load = `require(${JSON.stringify(path)})`;
      const getters = Object.keys(await import(path)).map((name) => {
        const value =
          name === 'default' ? `${load}.default ?? ${load}` : `${load}[${JSON.stringify(name)}]`;
        return `get ${JSON.stringify(name)}() { return ${value}; }`;
      });
      return { contents: `module.exports = { __esModule: true, ${getters.join()} };`, resolveDir };
    });
  },
};

/** For each file that imports one of these, esbuild would copy all of its properties. */
const shareNodeModules = {
  name: 'share-node-modules',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(fs|os|path)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'shared' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: `export default require('${path}');`,
    }));
  },
};

/** The list that ends a chunk, as an object. esbuild would define two getters for each name. */
const withPlainExports = (code) =>
  code.replace(
    /export\{([\w$, ]+)\};$/m,
    (_, names) => `module.exports={${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};`,
  );

/**
 * `start.ts` reads bytes as characters, which is several times faster. With tagged templates lowered to
 * strings, esbuild leaves other characters only in regular expressions, where an escape is the same.
 */
async function buildAsAscii(options) {
  const supported = { 'template-literal': false, 'dynamic-import': false };
  const { outputFiles } = await build({ ...shared, ...options, supported, write: false });
  const { format, target, minify } = shared;
  const forLoader = { format, target, minify, supported, ...asFunction };
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  for (const { path, text } of outputFiles) {
    const { code } = await transform(withPlainExports(text), forLoader);
    writeFileSync(path, code.replace(/[\x80-\uffff]/g, escape));
  }
}

/**
 * V8 compiles a function when it first runs, so the code is saved after a check of the example as
 * each harness. The README stands in for instructions, to bring in tables, code blocks and numbers.
 */
function saveCompiledCode() {
  // The first run to load a file decides what is saved of it, since more would be slower to load.
  const saving = `const { bundles } = require('./dist/cli.js');
    process.on('exit', () => {
      for (const { script, cacheFile } of bundles.values())
        if (!fs.existsSync(cacheFile)) fs.writeFileSync(cacheFile, script.createCachedData());
    });`;
  const home = mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-'));
  const check = (...args) =>
    spawnSync(process.execPath, ['-e', saving, 'check', '--no-history', ...args], {
      env: { HOME: home, USERPROFILE: home },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
  const workspace = path.join(home, 'workspace');
  cpSync('media/example', home, { recursive: true });
  cpSync('README.md', path.join(workspace, 'MEMORY.md'));
  check(home);
  for (const name of ['CLAUDE.md', 'GEMINI.md', 'LLXPRT.md'])
    cpSync('README.md', path.join(workspace, name));
  for (const harness of HARNESS_IDS) check('--harness', harness, workspace);
  rmSync(home, { recursive: true });
}

rmSync(shared.outdir, { recursive: true, force: true });
mkdirSync(shared.outdir);
await Promise.all([
  build({
    ...shared,
    entryPoints: { extension: 'client/src/extension.ts' },
    external: ['vscode'],
  }),
  build({
    ...shared,
    entryPoints: { panel: 'client/webview/main.ts' },
    platform: 'browser',
    target: 'es2023',
    format: 'iife',
  }),
  build({
    ...shared,
    entryPoints: { cli: 'server/src/cli/start.ts' },
    banner: { js: '#!/usr/bin/env node' },
  }),
  buildAsAscii({
    entryPoints: [{ in: MAIN, out: 'main' }, ...Object.keys(PARTS)],
    // Only in this format can parts share code.
    format: 'esm',
    splitting: true,
    plugins: [separateParts, loadOnUse, separateFiles, shareNodeModules],
  }),
  buildAsAscii({ entryPoints: { ...LIBRARIES, ...ENCODINGS }, plugins: [loadOnUse] }),
]);
saveCompiledCode();
