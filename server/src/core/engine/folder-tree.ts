import type { Host } from '../base/files/host';
import { ancestors, gitRootOf } from '../base/files/paths';
import { holdsAny, projectFolders, REACHES } from '../base/files/project-folders';
import { hasManifest, isManifest } from '../toolkit/code-repository';

const SKILL_FILE = 'SKILL.md';
/** These decide which folders are searched. */
const STEERING_NAMES = ['.git', '.gitignore', SKILL_FILE];

/**
 * The folders below an opened one in which an agent might be started. The search can take a while,
 * so it is made on first use, and a host keeps it for as long as `dependsOn` allows.
 */
export class FolderTree {
  private searched?: readonly string[];
  private readonly byNames = new Map<string, readonly string[]>();
  private readonly names = new Set(STEERING_NAMES);

  constructor(
    private readonly host: Host,
    private readonly root: string,
  ) {}

  /** Whether the search stopped at its bound. */
  get isCutShort(): boolean {
    return this.searched?.length === REACHES.deep.folders;
  }

  /** Those that hold one of the names, nearest the top first. */
  holding(names: readonly string[]): readonly string[] {
    const key = names.join('/');
    const found = this.byNames.get(key) ?? this.search(names);
    this.byNames.set(key, found);
    return found;
  }

  /** Whether a file of this name, coming or going, could change an answer. */
  dependsOn(name: string): boolean {
    return this.names.has(name) || isManifest(name);
  }

  private search(names: readonly string[]): string[] {
    const { host, root } = this;
    for (const name of names) this.names.add(name);
    // Elsewhere, such as in the home folder, a deep search could take minutes.
    const isProject = gitRootOf(host, root) !== undefined || hasManifest(host, root);
    this.searched ??= projectFolders(host, root, isProject ? REACHES.deep : REACHES.near);
    // A skill is somebody's package, which may bring instruction files along.
    const isInSkill = (folder: string): boolean =>
      ancestors(host, folder).some(
        (each) => each.length > root.length && holdsAny(host, each, [SKILL_FILE]),
      );
    return this.searched.filter((folder) => holdsAny(host, folder, names) && !isInSkill(folder));
  }
}
