// ESLint sees one file at a time. These rules are about the whole graph of imports, types included.
import fs from 'node:fs';
import path from 'node:path/posix';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { LAYERS } from '../eslint.config.mjs';

const SOURCES = ['server/src', 'client'].flatMap((root) =>
  fs
    .readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => path.join(root, name.replaceAll('\\', '/'))),
);

const IMPORTS = SOURCES.flatMap((from) =>
  ts
    .preProcessFile(fs.readFileSync(from, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => path.join(path.dirname(from), fileName))
    .flatMap((base) => [`${base}.ts`, `${base}/index.ts`].filter((to) => SOURCES.includes(to)))
    .map((to) => [from, to]),
);

/** The nodes of one circle, with the first again at the end. */
function findCircle(edges) {
  const cleared = new Set();
  function follow(trail) {
    const node = trail.at(-1);
    if (trail.indexOf(node) < trail.length - 1) return trail.slice(trail.indexOf(node));
    if (cleared.has(node)) return undefined;
    for (const [from, to] of edges) {
      const circle = from === node && follow([...trail, to]);
      if (circle) return circle;
    }
    cleared.add(node);
    return undefined;
  }
  return edges.map(([from]) => follow([from])).find(Boolean);
}

/** The two siblings, each a file or a folder, between which an import crosses. */
function siblingsOf(ends) {
  const [from, to] = ends.map((file) => file.split('/'));
  const depth = from.findIndex((name, index) => name !== to[index]) + 1;
  return [from, to].map((names) => names.slice(0, depth).join('/'));
}

test('a circle is found', () => {
  const edges = ['ab', 'bc', 'ad', 'dc', 'ce', 'eb'].map((pair) => [...pair]);
  expect(findCircle(edges)).toEqual(['b', 'c', 'e', 'b']);
  expect(findCircle(edges.slice(0, -1))).toBeUndefined();
});

test('no files import each other in a circle', () => {
  expect(IMPORTS.length).toBeGreaterThan(SOURCES.length);
  expect(findCircle(IMPORTS)).toBeUndefined();
});

test('nor do any folders', () => {
  expect(findCircle(IMPORTS.map(siblingsOf))).toBeUndefined();
});

test('the core is its layers and its index', () => {
  expect(fs.readdirSync('server/src/core').sort()).toEqual([...LAYERS, 'index.ts'].sort());
});
