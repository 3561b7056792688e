import type { Host } from '../../base/files/host';
import { gitRootOf } from '../../base/files/paths';

export const STATE_FOLDER = '.openhands';

export const stateFolderOf = (host: Host): string => host.path.join(host.home, STATE_FOLDER);

export const soulPathOf = (host: Host): string => host.path.join(stateFolderOf(host), 'SOUL.md');

export const memoryPathIn = (host: Host, folder: string): string =>
  host.path.join(folder, STATE_FOLDER, 'memory', 'MEMORY.md');

/** The working directory, then the nearest folder above it that has a `.git`. */
export const rootsOf = (host: Host, workingDir: string): string[] => [
  ...new Set([workingDir, gitRootOf(host, workingDir) ?? workingDir]),
];

const ROOT_NAMES = new Map([
  ['.cursorrules', 'cursorrules'],
  ['agent.md', 'agents'],
  ['agents.md', 'agents'],
  ['claude.md', 'claude'],
  ['gemini.md', 'gemini'],
]);

/** The skill name of a file such as AGENTS.md; `undefined` for any other. */
export const rootNameOf = (fileName: string): string | undefined =>
  ROOT_NAMES.get(fileName.toLowerCase());
