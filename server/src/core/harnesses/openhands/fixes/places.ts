// Where the shared fixes put the text that they move.
import type { Host } from '../../../base/files/host';
import type { VolatilePlace } from '../../../contract/caching';
import type { Launch } from '../../../contract/launch';
import type { InputFile } from '../../../model/assembly';
import type { Site } from '../files';
import { memoryPathIn, rootNameOf, soulPathOf, STATE_FOLDER, stateFolderOf } from '../locations';
import type { Settings } from '../settings';

const SUFFIX_FILE = 'system_message_suffix_file';
const CAVEAT = "Your launcher must pass this file's text as system_message_suffix.";

export const tradeOffOfLeaving = (host: Host, { path }: InputFile): string | undefined =>
  path === soulPathOf(host) ? 'your other projects will no longer get it' : undefined;

/** The first of `name('')`, `name('-2')` and so on that is free. */
export function firstFree(
  name: (number: string) => string,
  isTaken: (name: string) => boolean,
): string {
  for (let count = 1; ; count++) {
    const candidate = name(count > 1 ? `-${count}` : '');
    if (!isTaken(candidate)) return candidate;
  }
}

/** The suffix, if it is a file or can become one. */
export function suffixPlace(
  { host, folder }: Site,
  launch: Launch,
  { suffix, options }: Settings,
): VolatilePlace | undefined {
  if (suffix?.kind === 'inline') return undefined;
  const place = { caveat: CAVEAT, priceFor: (file: InputFile) => tradeOffOfLeaving(host, file) };
  const written = options[SUFFIX_FILE];
  if (written !== undefined) {
    return { ...place, path: launch.resolveOption(SUFFIX_FILE, written) };
  }
  const parent = folder === stateFolderOf(host) ? folder : host.path.join(folder, STATE_FOLDER);
  const path = firstFree(
    (number) => host.path.join(parent, `suffix${number}.md`),
    (candidate) => host.files.stat(candidate) !== undefined,
  );
  return { ...place, path, option: SUFFIX_FILE };
}

/**
 * Files beside a MEMORY.md are not loaded, nor is a folder of notes. A pointer is written from the
 * opened folder, so it serves only an agent that works there.
 */
export function onDemandFolder(
  { host, folder }: Site,
  { workingDir }: Settings,
  { path }: InputFile,
): string | undefined {
  const parent = host.path.dirname(path);
  if (workingDir !== folder) return undefined;
  if ([host.home, folder].some((base) => path === memoryPathIn(host, base))) return parent;
  const isRootFile = parent === folder && rootNameOf(host.path.basename(path)) !== undefined;
  return isRootFile ? host.path.join(folder, STATE_FOLDER, 'notes') : undefined;
}
