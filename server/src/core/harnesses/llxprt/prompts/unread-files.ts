import { listInside } from '../../../base/files/paths';
import { MAX_FILES } from '../../../base/files/host';
import { isSamePlace, mayFollow, realPathOf } from '../../../base/files/paths';
import { readIfPossible } from '../../../base/files/read-text';
import { leadsToFolder } from '../../../base/files/walk';
import { isBlank } from '../../../base/text/lines';
import { FILE_START } from '../../../base/text/spans';
import { formatNumber } from '../../../base/text/wording';
import { invalidConfig } from '../../../model/finding';
import { byDesign } from '../../../model/input-file';
import type { LaunchState } from '../launch';
import { legacyFolder } from '../locations';
import { readPromptFile, type PromptFile, type Resolution } from './resolve';
import { whyUnused, type Verdict } from './unused';

/**
 * As in providers/a/models/b/env/c.md. A folder counts under each of its names, so only this
 * ends a circle of links.
 */
const MAX_DEPTH = 6;

export interface UnreadPrompt {
  readonly file: PromptFile;
  readonly verdict: Verdict;
}

/** The Markdown files in a prompts folder that the user wrote or changed. */
function ownFilesIn({ host, findings }: LaunchState, root: string): PromptFile[] {
  const files: PromptFile[] = [];
  const queue = [{ prefix: '', depth: 1 }];
  for (const { prefix, depth } of queue) {
    const folder = host.path.join(root, prefix).replace(/[\\/]$/, '');
    if (!mayFollow(host, folder, folder)) continue;
    for (const { name, kind } of listInside(host, folder)) {
      const path = host.path.join(folder, name);
      if (name.startsWith('.')) continue;
      if (queue.length + files.length > MAX_FILES) {
        const message = `The search for unused prompt files stopped at ${formatNumber(MAX_FILES)} files and folders.`;
        findings.push({
          ...invalidConfig({ path, span: FILE_START }, message),
          severity: 'warning',
        });
        return files;
      }
      if (leadsToFolder(host, folder, { name, kind })) {
        if (depth < MAX_DEPTH) queue.push({ prefix: `${prefix}${name}/`, depth: depth + 1 });
      } else if (/\.md$/i.test(name)) {
        const file = readPromptFile(host, root, prefix + name);
        if (file && !file.isBuiltIn) files.push(file);
      }
    }
  }
  return files;
}

/** Files in a folder where prompts once were, or where people expect them to be. */
function misplaced(state: LaunchState, folder: string): UnreadPrompt[] {
  const { host, prompts, shown } = state;
  if (isSamePlace(host, folder, prompts)) return [];
  const place = `LLxprt Code reads prompt files only from ${prompts}`;
  return ownFilesIn(state, folder).map((file) => {
    const copy = readIfPossible(host, host.path.join(prompts, file.name));
    const isCopied = copy !== undefined && copy.text === file.source?.text;
    const { isFault, isTemplate = false } = whyUnused(file.name, state);
    return {
      file: { ...file, name: shown(file.path) },
      verdict: isCopied
        ? byDesign(`${place}, which has a copy`)
        : { reason: place, isFault: isFault || isTemplate },
    };
  });
}

/** The user's prompt files that are in the running for no slot. */
export function unreadPrompts(
  state: LaunchState,
  resolutions: readonly Resolution[],
): UnreadPrompt[] {
  const { host } = state;
  const considered = new Set(
    resolutions
      .flatMap(({ winner, shadowed }) => [winner, ...shadowed])
      .map(({ path }) => realPathOf(host, path)),
  );
  const unused = ownFilesIn(state, state.prompts).map((file) => ({
    file,
    verdict: whyUnused(file.name, state),
  }));
  const otherFolders = new Set([legacyFolder(host), host.path.join(state.cwd, '.llxprt')]);
  const elsewhere = [...otherFolders].flatMap((folder) =>
    misplaced(state, host.path.join(folder, 'prompts')),
  );
  return [...unused, ...elsewhere]
    .filter(({ file }) => !considered.has(realPathOf(host, file.path)))
    .map(({ file, verdict }) => ({
      file,
      verdict: file.source && isBlank(file.source.text) ? { ...verdict, isFault: false } : verdict,
    }));
}
