// Where memory files are looked for.
import { ancestors, samePath } from '../../../files/paths';
import { invalidConfig, type Finding } from '../../../finding';
import { MAX_FILES, type Host } from '../../../host';
import { formatNumber } from '../../../text/wording';
import { safeNames } from '../../gemini-cli/setting-values';
import { legacyFolder, projectRootOf } from '../locations';
import type { SetUp } from '../set-up';
import { ignoresOf } from '../tree/ignores';

export const CORE_MEMORY = '.LLXPRT_SYSTEM';

/** The paths that exist, by their place in the prompt. */
export interface MemoryPaths {
  /** Before the core prompt. */
  readonly early: readonly string[];
  readonly core: readonly string[];
  /** At the end, after a rule. */
  readonly late: readonly string[];
}

/** The folder and those above it that eager mode reads, outermost first. */
function foldersAbove(host: Host, folder: string): string[] {
  const outermost = host.path.dirname(projectRootOf(host, folder) ?? host.home);
  const belowRoot = ancestors(host, folder).slice(0, -1);
  const last = belowRoot.indexOf(outermost);
  return belowRoot.slice(0, last === -1 ? undefined : last + 1).toReversed();
}

/** The files with one of those names at or below the folder, sorted by path. */
function filesBelow(
  host: Host,
  setUp: SetUp,
  { root, names }: { root: string; names: readonly string[] },
  findings: Finding[],
): string[] {
  const { maxFolders, maxDepth, respectsGitIgnore } = setUp.settings;
  const ignores = ignoresOf(host, setUp, respectsGitIgnore);
  const found: string[] = [];
  const queue = [{ folder: root, depth: 0 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index >= maxFolders.value) break;
    if (index === MAX_FILES && maxFolders.origin) {
      const message = `Prompt Inspector searches only the first ${formatNumber(MAX_FILES)} folders, so memory files may be missing here.`;
      findings.push({ ...invalidConfig(maxFolders.origin, message), severity: 'warning' });
      break;
    }
    const isIgnored = ignores(folder);
    for (const { name, kind } of host.files.list(folder)) {
      const isWanted =
        kind === 'folder' ? depth < maxDepth : kind === 'file' && names.includes(name);
      if (!isWanted || isIgnored(name)) continue;
      const path = host.path.join(folder, name);
      if (kind === 'file') found.push(path);
      else queue.push({ folder: path, depth: depth + 1 });
    }
  }
  return found.sort();
}

export function findMemory(host: Host, setUp: SetUp, findings: Finding[]): MemoryPaths {
  const { cwd, config, includeDirectories, isTrusted, settings } = setUp;
  const names = safeNames(host, settings.memoryNames, findings);
  const existing = (paths: readonly string[]): string[] =>
    [...new Set(paths)].filter((path) => host.files.stat(path));
  const inFolder = (folder: string, name: string): string[] => [
    host.path.join(folder, '.llxprt', name),
    host.path.join(folder, name),
  ];
  const coreIn = (folders: readonly string[]): string[] =>
    existing([
      host.path.join(config, CORE_MEMORY),
      ...folders.map((folder) => host.path.join(folder, '.llxprt', CORE_MEMORY)),
    ]);
  const roots = [...includeDirectories, cwd];
  const global = names.map((name) => host.path.join(config, name));

  if (!settings.isEager) {
    const workspace = roots.flatMap((root) => names.flatMap((name) => inFolder(root, name)));
    return {
      early: existing(workspace).sort(),
      core: coreIn(roots).sort(),
      late: existing(global),
    };
  }
  const searched = !isTrusted ? [] : roots.filter((root) => !samePath(host, root, host.home));
  const hierarchy = searched.flatMap((root) => {
    const below = filesBelow(host, setUp, { root, names }, findings);
    return names.flatMap((name) => [
      host.path.join(config, name),
      ...foldersAbove(host, root)
        .flatMap((folder) => inFolder(folder, name))
        .filter((path) => path !== host.path.join(legacyFolder(host), name)),
      ...below.filter((path) => host.path.basename(path) === name),
    ]);
  });
  return { early: [], core: coreIn([cwd]), late: existing([...hierarchy, ...global]) };
}
