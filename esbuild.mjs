import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const ENCODING = /^gpt-tokenizer\/encoding\/(\w+)$/;
/** Most runs need none of these, and together they take longer to load than a check takes. */
const SELDOM_USED =
  /^(yaml|gray-matter|toml-eslint-parser|@humanwhocodes\/momoa|picomatch|ignore|diff|entities|node:(crypto|child_process))$/;

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
};

/** Each encoding is megabytes of tables, so it is a file of its own that loads on first use. */
const separateEncodings = {
  name: 'separate-encodings',
  setup({ onResolve }) {
    onResolve({ filter: ENCODING }, ({ path }) => ({
      path: path.replace(ENCODING, './$1.js'),
      external: true,
    }));
  },
};

/** Puts a getter in place of each export, so that the library loads when it is first used. */
const loadOnUse = {
  name: 'load-on-use',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: SELDOM_USED }, ({ path, namespace, resolveDir }) =>
      namespace === 'file' ? { path, namespace: 'on-use', pluginData: resolveDir } : undefined,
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

/** V8 compiles a function when it first runs, so the code is saved after a check of the example. */
function saveCompiledCode() {
  const saving = `const { script, cacheFile } = require('./dist/cli.js');
    process.on('exit', () => {
      v8.setFlagsFromString('--regexp-tier-up');
      fs.writeFileSync(cacheFile, script.createCachedData());
    });`;
  const home = path.resolve('media/example');
  spawnSync(process.execPath, ['-e', saving, 'check', '--no-history', home], {
    env: { HOME: home, USERPROFILE: home },
  });
}

rmSync(shared.outdir, { recursive: true, force: true });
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
  build({
    ...shared,
    entryPoints: { main: 'server/src/cli/main.ts' },
    plugins: [separateEncodings, loadOnUse],
  }),
  build({
    ...shared,
    entryPoints: {
      o200k_base: 'gpt-tokenizer/encoding/o200k_base',
      cl100k_base: 'gpt-tokenizer/encoding/cl100k_base',
    },
    charset: 'utf8',
  }),
]);
saveCompiledCode();
