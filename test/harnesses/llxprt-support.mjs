import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { renderPrompt } from '../../server/src/core';
import { inspectFiles, nameOf, pathOf } from '../support/workspace.mjs';

export const CONFIG = '../.config/llxprt-code';
export const PROMPTS = `${CONFIG}/prompts`;
export const CORE = `${PROMPTS}/core.md`;
export const OUTSIDE = `${PROMPTS}/env/outside-of-sandbox.md`;

const MACHINE = { now: new Date('2026-03-04T15:06:07Z'), env: { TZ: 'UTC', LANG: 'en_US.UTF-8' } };

export const inspectWith = (files, options = {}, { session, ...machine } = {}) =>
  inspectFiles(
    { 'main.c': '', ...files },
    { harness: 'llxprt', session, options },
    { ...MACHINE, ...machine },
  );

export const promptOf = (...launch) => renderPrompt(inspectWith(...launch), 'whole');

export const fileIn = ({ assembly }, name) =>
  assembly.files.find(({ path }) => path === pathOf(name));

/** Each finding as "file code severity", with prompt files named from their folder. */
export const problemsOf = ({ findings }) =>
  findings.map(
    ({ path, code, severity }) => `${nameOf(path).replace(`${PROMPTS}/`, '')} ${code} ${severity}`,
  );

/** The texts, by name, as the harness would have installed them. */
export function installed(texts, folder = PROMPTS) {
  const entries = Object.entries(texts);
  const hashes = entries.map(([name, text]) => [
    name,
    { hash: createHash('sha256').update(text).digest('hex') },
  ]);
  const manifest = JSON.stringify({ version: 1, files: Object.fromEntries(hashes) });
  return Object.fromEntries(
    [...entries, ['.installed-manifest.json', manifest]].map(([name, text]) => [
      posix.join(folder, name),
      text,
    ]),
  );
}
