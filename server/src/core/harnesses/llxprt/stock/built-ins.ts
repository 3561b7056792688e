// The names and sizes of the vendor's texts. Sizes are o200k_base tokens, after compression.
import { inlinePlaceholder } from '../../../toolkit/sections';

export const NAME = 'LLxprt Code';
export const RELEASE = '0.11.0';

const MODEL_CORES = {
  'gemini-2.5-flash': 4752,
  'gemini-3-pro-preview': 491,
  'gemini-3-flash-preview': 491,
};

const ENVIRONMENTS = {
  'git-repository': 303,
  'outside-of-sandbox': 69,
  sandbox: 99,
  'macos-seatbelt': 108,
  'ide-mode': 10,
};

const TOOLS = {
  'apply-patch': 92,
  'code-search': 24,
  delete_line_range: 75,
  'direct-web-fetch': 21,
  edit: 67,
  'exa-web-search': 153,
  glob: 55,
  grep: 57,
  insert_at_line: 84,
  'list-subagents': 139,
  ls: 19,
  memory: 122,
  'read-file': 374,
  read_line_range: 280,
  'read-many-files': 65,
  'save-memory': 122,
  shell: 264,
  task: 159,
  'todo-pause': 177,
  'todo-read': 45,
  'todo-write': 511,
  'write-file': 215,
};

export const MODELS_WITH_BUILT_IN_CORE = Object.keys(MODEL_CORES);

const named = (sizes: Record<string, number>, pattern: string): [string, number][] =>
  Object.entries(sizes).map(([stem, tokens]) => [pattern.replace('*', stem), tokens]);

/** By name in the prompts folder. Each launch restores those that are missing. */
export const BUILT_IN_FILES: ReadonlyMap<string, number> = new Map([
  ['core.md', 1189],
  ...named(MODEL_CORES, 'providers/gemini/models/*/core.md'),
  ...named(ENVIRONMENTS, 'env/*.md'),
  ...named(TOOLS, 'tools/*.md'),
]);

export const DELEGATION_TOKENS = { off: 0, sync: 156, async: 366 };

/** Stands for the vendor's sentences inside other text. */
export const builtInProse = (title: string, estimatedTokens?: number): string =>
  inlinePlaceholder(NAME, title, estimatedTokens);
