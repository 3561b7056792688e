import { displayPath, isFolder, isSamePlace, mayFollow, realPathOf } from '../../../files/paths';
import { readIfPossible } from '../../../files/read-text';
import { invalidConfig, type Finding } from '../../../finding';
import { MAX_FILES, type Host } from '../../../host';
import { isBlank } from '../../../text/lines';
import { FILE_START } from '../../../text/spans';
import { formatNumber } from '../../../text/wording';
import { legacyFolder } from '../locations';
import type { SetUp } from '../set-up';
import { readPromptFile, type PromptFile, type Resolution } from './resolve';
import { whyUnused, type Verdict } from './unused';

/** As in providers/a/models/b/env/c.md. This also ends a circle of linked folders. */
const DEEPEST = 6;

export interface Stray {
  readonly file: PromptFile;
  readonly verdict: Verdict;
}

/** The Markdown files in a prompts folder that the user wrote or changed. */
function ownFilesIn(host: Host, root: string, findings: Finding[]): PromptFile[] {
  const files: PromptFile[] = [];
  const queue = [{ prefix: '', depth: 1 }];
  for (const { prefix, depth } of queue) {
    const folder = host.path.join(root, prefix).replace(/[\\/]$/, '');
    if (!mayFollow(host, folder, folder)) continue;
    for (const { name, kind } of host.files.list(folder)) {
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
      if (kind === 'folder' || (kind === 'link' && isFolder(host, path))) {
        if (depth < DEEPEST) queue.push({ prefix: `${prefix}${name}/`, depth: depth + 1 });
      } else if (/\.md$/i.test(name)) {
        const file = readPromptFile(host, root, prefix + name);
        if (file && !file.isBuiltIn) files.push(file);
      }
    }
  }
  return files;
}

/** Files in a folder where prompts once were, or where people expect them to be. */
function misplaced(host: Host, setUp: SetUp, folder: string, findings: Finding[]): Stray[] {
  const { prompts, cwd } = setUp;
  if (isSamePlace(host, folder, prompts)) return [];
  const place = `LLxprt Code reads prompt files only from ${prompts}`;
  return ownFilesIn(host, folder, findings).map((file) => {
    const copy = readIfPossible(host, host.path.join(prompts, file.name));
    const isCopied = copy !== undefined && copy.text === file.source?.text;
    const { isFault, isTemplate = false } = whyUnused(file.name, setUp);
    return {
      file: { ...file, name: displayPath(host, cwd, file.path) },
      verdict: isCopied
        ? { reason: `${place}, which has a copy`, isFault: false }
        : { reason: place, isFault: isFault || isTemplate },
    };
  });
}

/** The user's prompt files that are in the running for no slot. */
export function strayPrompts(
  host: Host,
  setUp: SetUp,
  resolutions: readonly Resolution[],
  findings: Finding[],
): Stray[] {
  const considered = new Set(
    resolutions
      .flatMap(({ winner, shadowed }) => [winner, ...shadowed])
      .map(({ path }) => realPathOf(host, path)),
  );
  const unused = ownFilesIn(host, setUp.prompts, findings).map((file) => ({
    file,
    verdict: whyUnused(file.name, setUp),
  }));
  const otherFolders = new Set([legacyFolder(host), host.path.join(setUp.cwd, '.llxprt')]);
  const elsewhere = [...otherFolders].flatMap((folder) =>
    misplaced(host, setUp, host.path.join(folder, 'prompts'), findings),
  );
  return [...unused, ...elsewhere]
    .filter(({ file }) => !considered.has(realPathOf(host, file.path)))
    .map(({ file, verdict }) => ({
      file,
      verdict: file.source && isBlank(file.source.text) ? { ...verdict, isFault: false } : verdict,
    }));
}
