// Where memory files are looked for.
import { MAX_FILES, type Host } from '../../../base/files/host';
import { ancestors, samePath } from '../../../base/files/paths';
import { walkFolders } from '../../../base/files/walk';
import { memoizeText } from '../../../base/memoize';
import { formatNumber } from '../../../base/text/wording';
import { invalidConfig } from '../../../model/finding';
import { safeNames } from '../../gemini-cli/forks';
import type { LaunchState } from '../launch';
import { legacyFolder, projectRootOf } from '../locations';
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
function searchBelow(state: LaunchState, root: string, names: readonly string[]): string[] {
  const { host, findings } = state;
  const { maxFolders, maxDepth, respectsGitIgnore } = state.settings;
  if (maxFolders.value <= 0) return [];
  const ignoresIn = memoizeText(Infinity, ignoresOf(state, respectsGitIgnore));
  const isIgnored = (name: string, folder: string): boolean => ignoresIn(folder)(name);
  const { paths, isComplete } = walkFolders(host, root, {
    maxDepth,
    maxFolders: Math.min(maxFolders.value, MAX_FILES),
    skips: isIgnored,
  });
  if (!isComplete && maxFolders.value > MAX_FILES && maxFolders.origin) {
    const message = `Prompt Inspector searches only the first ${formatNumber(MAX_FILES)} folders, so memory files may be missing here.`;
    findings.push({ ...invalidConfig(maxFolders.origin, message), severity: 'warning' });
  }
  return paths
    .flatMap((folder) =>
      host.files
        .list(folder)
        .filter(
          ({ name, kind }) => kind === 'file' && names.includes(name) && !isIgnored(name, folder),
        )
        .map(({ name }) => host.path.join(folder, name)),
    )
    .sort();
}

export function findMemory(state: LaunchState): MemoryPaths {
  const { host, findings, cwd, config, includeDirectories, isTrusted, settings } = state;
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
    const below = searchBelow(state, root, names);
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
