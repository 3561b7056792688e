// How providers, models and tools are spelt in the prompts folder.
import { capitalise } from '../../../base/text/wording';

const RESERVED = new Set(['.', '..', 'con', 'prn', 'aux', 'nul']);
const MAX_NAME_LENGTH = 255;

const withoutOuterHyphens = (name: string): string => name.replace(/^-+|(?<!-)-+$/g, '');

export function folderName(providerOrModel: string): string {
  const safe = providerOrModel.toLowerCase().replace(/[^a-z0-9.-]+/g, '-');
  const name = withoutOuterHyphens(safe).slice(0, MAX_NAME_LENGTH) || 'unknown';
  return RESERVED.has(name) ? `reserved-${name}` : name;
}

/** Whether two names differ only in case and punctuation. */
export function isAlike(a: string, b: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return plain(a) === plain(b);
}

/** In the order of their display names, as the harness sorts them. */
export const STOCK_TOOLS: readonly string[] = `
  apply_patch codesearch delete_line_range direct_web_fetch replace exa_web_search glob
  insert_at_line list_subagents read_file list_directory read_line_range read_many_files
  save_memory search_file_content run_shell_command task todo_pause todo_read todo_write write_file`
  .trim()
  .split(/\s+/);

const IN_PASCAL_CASE = `
  glob read_file read_many_files write_file memory todo_read todo_write direct_web_fetch
  exa_web_search delete_line_range insert_at_line read_line_range list_subagents task`
  .trim()
  .split(/\s+/);

const ALIASES = new Map([
  ['list_directory', 'Ls'],
  ['replace', 'Edit'],
  ['search_file_content', 'Grep'],
  ['run_shell_command', 'Shell'],
  ['codesearch', 'CodeSearch'],
  ...IN_PASCAL_CASE.map((id) => [id, id.split('_').map(capitalise).join('')] as const),
]);

export const aliasOf = (tool: string): string => ALIASES.get(tool.replaceAll('-', '_')) ?? tool;

export const isMcpTool = (tool: string): boolean => tool.startsWith('mcp__');

const kebabCase = (alias: string): string =>
  withoutOuterHyphens(
    alias
      .replace(/[_.]/g, '-')
      .replace(/(?<!\d)(?=\d)|(?<=[a-z\d])(?=[A-Z])|(?=[A-Z][a-z])/g, '-')
      .replace(/[^A-Za-z\d-]/g, '')
      .replace(/-+/g, '-')
      .toLowerCase(),
  );

const snakeCase = (alias: string): string =>
  alias.replace(/[A-Z]/g, '_$&').toLowerCase().replace(/^_/, '');

/** In the order in which they are tried. */
export const toolFileNames = (alias: string): string[] =>
  [...new Set([kebabCase(alias), alias, snakeCase(alias)])].map((stem) => `tools/${stem}.md`);
