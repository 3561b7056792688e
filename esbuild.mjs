import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';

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
  ...shared,
  banner: { js: '(function (exports, require, module, __dirname) {' },
  footer: { js: '})' },
};

const anyOf = (names) => new RegExp(`^(${names.join('|')})$`);

/** Each encoding and each library is a file of its own, and so is the language server. */
const separateFiles = {
  name: 'separate-files',
  setup({ onResolve }) {
    for (const [file, name] of Object.entries({ ...ENCODINGS, ...LIBRARIES })) {
      onResolve({ filter: anyOf([name]) }, () => ({ path: `./${file}.js`, external: true }));
    }
    onResolve({ filter: /\/lsp\/server$/ }, () => ({ path: './server.js', external: true }));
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

/**
 * Node reads a file several times faster if it is all ASCII. With tagged templates lowered to
 * strings, esbuild leaves other characters only in regular expressions, where an escape is the same.
 */
async function buildAsAscii(options) {
  const supported = { 'template-literal': false, 'dynamic-import': false };
  const { outputFiles } = await build({ ...options, supported, write: false });
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  for (const { path, text } of outputFiles)
    writeFileSync(path, text.replace(/[\x80-\uffff]/g, escape));
}

/**
 * V8 compiles a function when it first runs, so the code is saved after a check of the example.
 * The README stands in for its memory, to bring in tables, code blocks and numbers.
 */
function saveCompiledCode() {
  const saving = `const { bundles } = require('./dist/cli.js');
    process.on('exit', () => {
      for (const { script, cacheFile } of bundles.values())
        fs.writeFileSync(cacheFile, script.createCachedData());
    });`;
  const home = mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-'));
  cpSync('media/example', home, { recursive: true });
  cpSync('README.md', path.join(home, 'workspace', 'MEMORY.md'));
  spawnSync(process.execPath, ['-e', saving, 'check', '--no-history', home], {
    env: { HOME: home, USERPROFILE: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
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
    ...asFunction,
    entryPoints: { main: 'server/src/cli/main.ts', server: 'server/src/lsp/server.ts' },
    plugins: [loadOnUse, separateFiles, shareNodeModules],
  }),
  buildAsAscii({ ...asFunction, entryPoints: LIBRARIES, plugins: [loadOnUse] }),
  build({ ...asFunction, entryPoints: ENCODINGS, charset: 'utf8' }),
]);
saveCompiledCode();
