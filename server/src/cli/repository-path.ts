import fs from 'node:fs';
import path from 'node:path';
import { absolutePath } from '../node/disk';

/** The top of the repository that holds the folder. An export has none: then the working folder. */
export function repositoryTop(folder: string): string {
  for (let at = absolutePath(folder); ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
    if (at === path.dirname(at)) return absolutePath('.');
  }
}

function pathBelow(top: string, file: string): string | undefined {
  const relative = path.relative(top, file);
  const parts = relative.split(path.sep);
  return parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts.join('/') || '.';
}

function pathBehindLinks(top: string, file: string): string | undefined {
  try {
    return pathBelow(fs.realpathSync(top), fs.realpathSync(file));
  } catch {
    return undefined;
  }
}

/**
 * As a forge names the file, with forward slashes. A link has no lines there, so this is the file
 * behind it, if the repository has that. `undefined` for a file outside the repository.
 */
export const repositoryPath = (top: string, file: string): string | undefined =>
  pathBehindLinks(top, file) ?? pathBelow(top, file);
