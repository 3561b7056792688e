// Finds the user's installed program, and never one that a workspace brings along.
import fs from 'node:fs';
import path from 'node:path';
import { ancestors, isWithin } from '../../core';
import { realPathOf } from '../disk';

export interface Program {
  readonly file: string;
  readonly version?: string;
  /** The user's search path, without the folders that a workspace controls. */
  readonly searchPath: string;
}

const EXTENSIONS = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
const MAX_PACKAGE_DEPTH = 4;

function isRunnable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** From the npm package that has this command, since asking the program would be a second run. */
function versionOf(file: string, name: string): string | undefined {
  for (const folder of ancestors({ path }, path.dirname(file)).slice(0, MAX_PACKAGE_DEPTH)) {
    try {
      const text = fs.readFileSync(path.join(folder, 'package.json'), 'utf8');
      const { bin, version } = JSON.parse(text) as {
        bin?: Record<string, string>;
        version?: string;
      };
      if (bin?.[name]) return version;
    } catch {
      // Not the package's folder.
    }
  }
  return undefined;
}

export function findProgram(name: string, workspaces: readonly string[]): Program | undefined {
  const isForeign = (place: string): boolean =>
    workspaces.some(
      (folder) =>
        isWithin({ path }, folder, place) ||
        isWithin({ path }, realPathOf(folder), realPathOf(place)),
    );
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && fs.existsSync(folder) && !isForeign(folder));
  const file = folders
    .flatMap((folder) => EXTENSIONS.map((extension) => path.join(folder, name + extension)))
    .find((each) => isRunnable(each) && !isForeign(each));
  if (!file) return undefined;
  return {
    file,
    version: versionOf(realPathOf(file), name),
    searchPath: folders.join(path.delimiter),
  };
}
