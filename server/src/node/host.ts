import os from 'node:os';
import path from 'node:path';
import { countersFrom, type CountTokens, type Encoding, type FileReader, type Host } from '../core';
import { absolutePath } from './disk';

type Table = typeof import('gpt-tokenizer/bpeRanks/o200k_base');
type Tokenizer = typeof import('gpt-tokenizer/GptEncoding');

/* eslint-disable @typescript-eslint/no-require-imports --
   A table takes a third of a second to load, so it must wait until a count is needed. */
const TABLES: Record<Encoding, () => Table> = {
  o200k_base: () => require('gpt-tokenizer/bpeRanks/o200k_base') as Table,
  cl100k_base: () => require('gpt-tokenizer/bpeRanks/cl100k_base') as Table,
};
const tokenizer = (): Tokenizer => require('gpt-tokenizer/GptEncoding') as Tokenizer;
/* eslint-enable @typescript-eslint/no-require-imports */

function loadEncoding(name: Encoding): CountTokens {
  const encoding = tokenizer().GptEncoding.getEncodingApi(name, () => TABLES[name]().default);
  // In a user's file, "<|endoftext|>" is just text.
  const options = { disallowedSpecial: new Set<string>() };
  return (text) => encoding.countTokens(text, options);
}

const counterOf = countersFrom(loadEncoding);

const MAX_CACHED_PATHS = 50_000;
const joined = new Map<string, Map<string, string>>();
let joinedCount = 0;

/** Every keystroke joins the same few thousand paths, and the same string is quicker to look up. */
function join(...parts: string[]): string {
  const [folder, name] = parts;
  if (folder === undefined || name === undefined || parts.length > 2) return path.join(...parts);
  const known = joined.get(folder)?.get(name);
  if (known !== undefined) return known;
  if (++joinedCount % MAX_CACHED_PATHS === 0) joined.clear();
  const result = path.join(folder, name);
  joined.set(folder, (joined.get(folder) ?? new Map<string, string>()).set(name, result));
  return result;
}

const cachedPath: Host['path'] = { ...path, join };

/** This machine, seen through `files`. */
export const nodeHost = (files: FileReader): Host => ({
  files,
  path: cachedPath,
  platform: process.platform,
  home: absolutePath(os.homedir()),
  env: process.env,
  now: new Date(),
  tokenizer: counterOf,
});
