import { readJson } from '../../../config/config-file';
import type { Host } from '../../../base/files/host';
import type { SourceText } from '../../../base/text/source';
import { nodeAt } from '../../../base/syntax/json';
import { memoize } from '../../../base/memoize';
import { sha256 } from '../../../base/text/sha256';

const MANIFEST = '.installed-manifest.json';

const hashOf = memoize(({ text }: SourceText) => sha256(text, 64));

/** Whether the harness has run, and written its built-ins to that prompts folder. */
export const isInstalled = (host: Host, folder: string): boolean =>
  host.files.stat(host.path.join(folder, MANIFEST)) !== undefined;

/** Whether the file of that name is still as the harness installed it. */
export function isUntouched(host: Host, folder: string, name: string, source: SourceText): boolean {
  const manifest = readJson(host, host.path.join(folder, MANIFEST));
  if (!manifest || 'code' in manifest) return false;
  return [name, name.replaceAll('/', '\\')].some(
    (key) => nodeAt(manifest, 'files', key, 'hash')?.value === hashOf(source),
  );
}
