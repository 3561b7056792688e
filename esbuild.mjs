import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const ENCODING = /^gpt-tokenizer\/encoding\/(\w+)$/;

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
    entryPoints: { cli: 'server/src/cli/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
    plugins: [separateEncodings],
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
