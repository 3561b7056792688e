import { MAX_FILE_BYTES, type FileEntry, type Host } from './host';
import type { SourceText } from '../text/source';
import { formatNumber } from '../text/wording';
import { mayFollow, NOT_FOLLOWED } from './paths';

export interface ReadFailure {
  /** A clause that names the cause, such as "it is a folder". */
  readonly error: string;
}

const NOT_A_FILE = {
  folder: 'it is a folder',
  special: 'it is not a regular file',
  'broken-link': 'it is a link to nothing',
};

/** Why what is at that path must not be opened, whatever its size. */
export function whyUnreadable(host: Host, path: string, entry: FileEntry): ReadFailure | undefined {
  if (!mayFollow(host, path, path)) return { error: NOT_FOLLOWED };
  return entry.kind === 'file' ? undefined : { error: NOT_A_FILE[entry.kind] };
}

/** Reads a regular file of bounded size. `undefined` when nothing is there. */
export function readText(
  host: Host,
  path: string,
  maxBytes = MAX_FILE_BYTES,
): SourceText | ReadFailure | undefined {
  const entry = host.files.stat(path);
  if (!entry) return undefined;
  const failure = whyUnreadable(host, path, entry);
  if (failure) return failure;
  if (entry.bytes > maxBytes) {
    const sizes = `${formatNumber(entry.bytes)} bytes, over the limit of ${formatNumber(maxBytes)}`;
    return { error: `it is ${sizes}` };
  }
  return host.files.read(path);
}

/** The text, for callers to whom the cause of a failure does not matter. */
export function readIfPossible(
  host: Host,
  path: string,
  maxBytes?: number,
): SourceText | undefined {
  const source = readText(host, path, maxBytes);
  return source && 'text' in source ? source : undefined;
}
