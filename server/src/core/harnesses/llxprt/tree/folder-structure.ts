import type { LaunchState } from '../launch';
import { collatorOf } from '../locale';
import { builtInProse } from '../stock/built-ins';
import { folderTree } from './folder-tree';

const BUDGET = 100;
const MAX_LINES = 40;
const MAX_CHARACTERS = 6000;
const ENTRIES_WHEN_SHRUNK = 20;

/** The value of `FOLDER_STRUCTURE`. Unlike the preamble's tree, it heeds no ignore file. */
export function folderStructure({ host, cwd, env, hasFolderStructure }: LaunchState): string {
  if (!hasFolderStructure) return '';
  const { lines } = folderTree(host, cwd, { budget: BUDGET, collator: collatorOf(env) });
  const summary = [builtInProse('Summary of the tree'), ''];
  const whole = [...summary, ...lines];
  if (whole.length <= MAX_LINES && whole.join('\n').length <= MAX_CHARACTERS) {
    return whole.join('\n');
  }
  const topLevel = lines.filter((line) => /^[├└]/.test(line));
  const omitted = Math.max(0, topLevel.length - ENTRIES_WHEN_SHRUNK);
  const notice = `└───... ${builtInProse(`Notice of ${omitted} more entries`)}`;
  return [...summary, lines[0], ...topLevel.slice(0, ENTRIES_WHEN_SHRUNK), notice].join('\n');
}
