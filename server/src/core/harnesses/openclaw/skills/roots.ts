import type { Host } from '../../../base/files/host';
import { isReallyWithin, mayFollow, NOT_FOLLOWED, realPathOf } from '../../../base/files/paths';
import { isOffLimits } from '../../../base/files/project-folders';
import { nodeAt } from '../../../base/syntax/json';
import type { Exclusion } from '../../../model/assembly';
import { fault, misnamed } from '../../../model/input-file';
import type { ChosenConfig } from '../config-choice';
import { pathSetting, resolvePath } from '../locations';

const SKILL_FILE = 'SKILL.md';
const MAX_DEPTH = 6;

export interface SkillRoot {
  readonly folder: string;
  /** Besides the root itself. `any` for the user's own roots. */
  readonly linkTargets: readonly string[] | 'any';
}

export interface SkillPath {
  readonly path: string;
  /** Why the harness will not open it. */
  readonly exclusion?: Exclusion;
}

export const configuredFolders = (
  host: Host,
  workspace: string,
  config: ChosenConfig,
  key: 'extraDirs' | 'allowSymlinkTargets',
): string[] =>
  (nodeAt(config.root, 'skills', 'load', key)?.items ?? [])
    .flatMap((item) => pathSetting(host, item) ?? [])
    .filter((path) => mayFollow(host, config.path ?? workspace, path));

/** Strongest first. The bundled skills would come before the extra folders. */
export function skillRoots(host: Host, workspace: string, config: ChosenConfig): SkillRoot[] {
  const linkTargets = configuredFolders(host, workspace, config, 'allowSymlinkTargets');
  return [
    { folder: host.path.join(workspace, 'skills'), linkTargets },
    { folder: host.path.join(workspace, '.agents', 'skills'), linkTargets },
    { folder: resolvePath(host, '~/.agents/skills'), linkTargets: 'any' },
    { folder: host.path.join(config.state, 'skills'), linkTargets: 'any' },
    ...configuredFolders(host, workspace, config, 'extraDirs').map((folder) => ({
      folder,
      linkTargets,
    })),
  ];
}

function linkFault(host: Host, root: SkillRoot, folder: string): string | undefined {
  if (!mayFollow(host, folder, folder)) return NOT_FOLLOWED;
  if (root.linkTargets === 'any') return undefined;
  const isAllowed = [root.folder, ...root.linkTargets].some((target) =>
    isReallyWithin(host, target, folder),
  );
  return isAllowed
    ? undefined
    : 'its folder is a link out of the skills folder, and not in skills.load.allowSymlinkTargets';
}

function fileFault(
  host: Host,
  folder: string,
  path: string,
  harnessName: string,
): string | undefined {
  if (!isReallyWithin(host, folder, path)) return "it is a link out of the skill's folder";
  const entry = host.files.stat(path);
  const isHardLink = entry?.kind === 'file' && entry.hardLinks > 1;
  return isHardLink ? `it is a hard link, which ${harnessName} refuses` : undefined;
}

const skillPath = (path: string, reason: string | undefined): SkillPath =>
  reason ? { path, exclusion: fault(reason) } : { path };

/** Yields each folder's SKILL.md, or `undefined` for one with none, so the caller can bound the walk. */
export function* walkRoot(
  host: Host,
  root: SkillRoot,
  harnessName: string,
): Generator<SkillPath | undefined> {
  const seen = new Set<string>();
  const queue = [{ folder: root.folder, depth: 0 }];
  for (const { folder, depth } of queue) {
    const entry = host.files.stat(folder);
    if (entry?.kind !== 'folder' || seen.has(realPathOf(host, folder))) continue;
    seen.add(entry.realPath);
    const path = host.path.join(folder, SKILL_FILE);
    const reason = entry.isLink || depth === 0 ? linkFault(host, root, folder) : undefined;
    if (reason) {
      yield reason === NOT_FOLLOWED || host.files.stat(path) ? skillPath(path, reason) : undefined;
      continue;
    }
    if (host.files.stat(path)) {
      yield skillPath(path, fileFault(host, folder, path, harnessName));
      continue;
    }
    const items = host.files.list(folder);
    const misspelt = items.find(({ name }) => name.toLowerCase() === 'skill.md');
    yield (
      misspelt && {
        path: host.path.join(folder, misspelt.name),
        exclusion: misnamed(harnessName, SKILL_FILE),
      }
    );
    if (depth === MAX_DEPTH) continue;
    for (const { name, kind } of items) {
      if (kind === 'file' || isOffLimits(name)) continue;
      queue.push({ folder: host.path.join(folder, name), depth: depth + 1 });
    }
  }
}
