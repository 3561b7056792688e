import os from 'node:os';
import path from 'node:path';
import {
  incrementalCounter,
  type CountTokens,
  type FileReader,
  type Host,
  type TokenizerName,
} from '../core';
import { absolutePath } from './disk';

type Encoding = typeof import('gpt-tokenizer/encoding/o200k_base');

/* eslint-disable @typescript-eslint/no-require-imports --
   An encoding takes half a second to load, so it must wait until a count is needed. */
const ENCODINGS: Record<TokenizerName, () => Encoding> = {
  o200k_base: () => require('gpt-tokenizer/encoding/o200k_base') as Encoding,
  cl100k_base: () => require('gpt-tokenizer/encoding/cl100k_base') as Encoding,
};
/* eslint-enable @typescript-eslint/no-require-imports */

const counters: Partial<Record<TokenizerName, CountTokens>> = {};

function loadCounter(name: TokenizerName): CountTokens {
  const { countTokens } = ENCODINGS[name]();
  // In a user's file, "<|endoftext|>" is just text.
  const options = { disallowedSpecial: new Set<string>() };
  return incrementalCounter((text) => countTokens(text, options));
}

/** This machine, seen through `files`. */
export const nodeHost = (files: FileReader): Host => ({
  files,
  path,
  platform: process.platform,
  home: absolutePath(os.homedir()),
  env: process.env,
  now: new Date(),
  tokenizer: (name) => (counters[name] ??= loadCounter(name)),
});
