import { readObjects } from './objects';
import type { Git } from './run';

export interface TreeEntry {
  readonly kind: 'file' | 'folder' | 'link' | 'submodule';
  readonly id: string;
}

/** One folder of a revision, by name. */
export type Tree = ReadonlyMap<string, TreeEntry>;

const KINDS: Readonly<Record<number, TreeEntry['kind']>> = {
  0o040000: 'folder',
  0o120000: 'link',
  0o160000: 'submodule',
};

/** Each entry is an octal mode, a space, a name, a zero byte and a binary id. */
function parseTree(content: Buffer, idBytes: number): Tree {
  const tree = new Map<string, TreeEntry>();
  for (let at = 0; at < content.length;) {
    const space = content.indexOf(' ', at);
    const zero = content.indexOf(0, space);
    const kind = KINDS[parseInt(content.toString('latin1', at, space), 8)] ?? 'file';
    at = zero + 1 + idBytes;
    tree.set(content.toString('utf8', space + 1, zero), {
      kind,
      id: content.toString('hex', zero + 1, at),
    });
  }
  return tree;
}

/** A repository's trees, remembered by id. Only the folders that are visited are ever read. */
export class Trees {
  private readonly known = new Map<string, Tree>();
  /** For a folder, the same folder in the other revisions that were loaded with its parent. */
  private readonly peers = new Map<string, Set<string>>();

  constructor(
    private readonly git: Git,
    private readonly onLoad: (tree: Tree) => void,
  ) {}

  /** In one run of git, or none. */
  load(ids: readonly string[]): void {
    const wanted = ids.flatMap((id) =>
      this.known.has(id) ? [] : [...(this.peers.get(id) ?? [id])],
    );
    const unknown = [...new Set(wanted)].filter((id) => !this.known.has(id));
    const byName = new Map<string, Set<string>>();
    for (const [id, content] of readObjects(this.git, unknown)) {
      const tree = parseTree(content, id.length / 2);
      this.known.set(id, tree);
      this.onLoad(tree);
      for (const [name, entry] of tree) {
        if (entry.kind !== 'folder') continue;
        const peers = (byName.get(name) ?? new Set()).add(entry.id);
        byName.set(name, peers);
        this.peers.set(entry.id, peers);
      }
    }
  }

  at(id: string): Tree {
    if (!this.known.has(id)) this.load([id]);
    return this.known.get(id) as Tree;
  }
}
