import { readFileSync } from 'node:fs';
import { findTargets, inspect } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';

/** A text, or the long one that `{ repeat: [[text, count], …] }` stands for. `{n}` counts from 1. */
export function expand(value) {
  if (!Array.isArray(value?.repeat)) return value;
  let text = '';
  for (const [part, count] of value.repeat) {
    for (let n = 1; n <= count; n++) text += part.replaceAll('{n}', n);
  }
  return text;
}

/** The cases in a file under `cases/`, with each key of `places` replaced by its path. */
export function readCases(name, places) {
  const text = readFileSync(new URL(`cases/${name}`, import.meta.url), 'utf8');
  return JSON.parse(
    Object.entries(places).reduce((all, [key, path]) => all.replaceAll(key, path), text),
  );
}

/** A machine with a case's files below `base`. */
export function hostForCase(base, files, options) {
  const contentOf = (value) => {
    if (value.base64 !== undefined) return Buffer.from(value.base64, 'base64');
    return value.hardlink ? { hardlink: `${base}/${value.hardlink}` } : expand(value);
  };
  const entries = Object.entries(files).map(([name, value]) => [
    `${base}/${name}`,
    contentOf(value),
  ]);
  return memoryHost(Object.fromEntries(entries), { home: `${base}/home`, ...options });
}

export const inspectAt = (host, root, choices) =>
  inspect(host, { root, choices }, findTargets(host, { root, choices })[0]);
