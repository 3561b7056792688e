// Instruction files of agents that are not mirrored. They are listed, so that none seems overlooked.
import type { Host } from '../base/files/host';
import { displayPath, mayFollow } from '../base/files/paths';

/** Scripts read this shape: add to it, and never change or remove a field. */
export interface UnmirroredFile {
  readonly path: string;
  readonly title: string;
  /** The name of the agent that it is for. */
  readonly agent: string;
}

/** Each is a file, or a folder of them. */
const PLACES: Readonly<Record<string, readonly string[]>> = {
  Cursor: ['.cursorrules', '.cursor/rules', '.cursor/skills', '.cursor/commands'],
  Windsurf: ['.windsurfrules', '.windsurf/rules'],
  Cline: ['.clinerules'],
  'Roo Code': ['.roorules', '.roo/rules'],
  Continue: ['.continue/rules'],
  Kiro: ['.kiro/steering'],
  'Amazon Q': ['.amazonq/rules'],
  Junie: ['.junie/guidelines.md'],
  Augment: ['.augment-guidelines', '.augment/rules'],
  Goose: ['.goosehints'],
  Warp: ['WARP.md'],
};

const MAX_DEPTH = 3;
const MAX_FILES = 100;

function filesAt(host: Host, path: string, depth = 0): string[] {
  const entry = mayFollow(host, path, path) ? host.files.stat(path) : undefined;
  if (entry?.kind === 'file') return depth === 0 || /\.mdc?$/i.test(path) ? [path] : [];
  if (entry?.kind !== 'folder' || entry.isLink || depth === MAX_DEPTH) return [];
  return host.files
    .list(path)
    .slice(0, MAX_FILES)
    .flatMap(({ name }) => filesAt(host, host.path.join(path, name), depth + 1));
}

export const unmirroredFilesIn = (host: Host, root: string): UnmirroredFile[] =>
  Object.entries(PLACES).flatMap(([agent, places]) =>
    places
      .flatMap((place) => filesAt(host, host.path.join(root, place)))
      .slice(0, MAX_FILES)
      .map((path) => ({ path, title: displayPath(host, root, path), agent })),
  );
