import { fileURLToPath, pathToFileURL } from 'node:url';
import { absolutePath } from '../node/disk';

/** `undefined` for anything but a local file, so a preview or a git revision is never an input. */
export function pathOf(uri: string): string | undefined {
  try {
    return absolutePath(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

export const uriOf = (path: string): string => pathToFileURL(path).href;
