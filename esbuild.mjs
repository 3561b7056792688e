import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';

/**
 * The source loads these only when it needs them. Each gets a file of its own, or Node would still
 * read and scan them all on every run.
 */
const LIBRARIES = {
  tokenizer: 'gpt-tokenizer/GptEncoding',
  'gray-matter': 'gray-matter',
  'language-server': 'vscode-languageserver/node',
  'markdown-it': 'markdown-it',
  yaml: 'yaml',
};
/** The tokenizer's tables are data, and as JSON they take a fifth less time and memory to load. */
const TABLES = {
  o200k_base: 'gpt-tokenizer/bpeRanks/o200k_base',
  cl100k_base: 'gpt-tokenizer/bpeRanks/cl100k_base',
};
/** The hook mostly finds that nothing has changed, and then needs neither of these. */
const PARTS = { program: 'server/src/cli/program.ts', look: 'server/src/node/hook/look.ts' };
const separateFiles = [
  ...Object.entries(LIBRARIES).map(([file, name]) => [name, `./${file}.js`]),
  ...Object.entries(TABLES).map(([file, name]) => [name, `./${file}.json`]),
];

// The build of each that require() would find.
const { resolve } = createRequire(import.meta.url);

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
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
    external: Object.keys(PARTS).map((name) => `./${name}`),
    supported: { 'dynamic-import': false },
  }),
  build({
    ...shared,
    entryPoints: PARTS,
    alias: Object.fromEntries(separateFiles),
    external: separateFiles.map(([, file]) => file),
  }),
  build({
    ...shared,
    entryPoints: Object.entries(LIBRARIES).map(([out, name]) => ({ in: resolve(name), out })),
  }),
]);
for (const [file, name] of Object.entries(TABLES)) {
  writeFileSync(`${shared.outdir}/${file}.json`, JSON.stringify(await import(name)));
}
