import type { Ignore } from 'ignore';
import { ignoreRulesIn } from './ignore-rules';
import { relativePath } from './paths';
import { readIfPossible } from './read-text';
import type { Host } from '../host';

const MAX_BYTES = 64 * 1024;

/** One .gitignore, and the folder that its patterns start from. */
export interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

export function ignoreFileIn(host: Host, folder: string): IgnoreFile[] {
  if (!host.files.list(folder).some(({ name }) => name === '.gitignore')) return [];
  const source = readIfPossible(host, host.path.join(folder, '.gitignore'), MAX_BYTES);
  return source ? [{ folder, rules: ignoreRulesIn(source) }] : [];
}

/** `files` are those above the path, outermost first. The last pattern that matches decides. */
export const isIgnored = (
  host: Host,
  files: readonly IgnoreFile[],
  path: string,
  isFolder: boolean,
): boolean =>
  files
    .map(({ folder, rules }) =>
      rules.test(relativePath(host, folder, path) + (isFolder ? '/' : '')),
    )
    .findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
