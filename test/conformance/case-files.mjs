import { readFileSync } from 'node:fs';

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
