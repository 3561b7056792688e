import type { Host } from '../../base/files/host';
import { realPathOf, samePath } from '../../base/files/paths';
import { nodeAt } from '../../base/syntax/json';
import type { LayeredSetting, SettingsLayer } from '../../toolkit/settings';

export type Trust = LayeredSetting<'trusted' | 'untrusted'>;

/** Outside Windows the key is compared as text, so even a final slash makes it miss. */
const names = (host: Host, key: string, folder: string): boolean =>
  host.platform === 'win32'
    ? host.path.isAbsolute(key) && samePath(host, key.replace(/^\\\\\?\\/, ''), folder)
    : key === folder;

/** The entry for the first of these folders that has one. Those above them do not count. */
export function trustOf(
  host: Host,
  layers: readonly SettingsLayer[],
  folders: readonly (string | undefined)[],
): Trust | undefined {
  for (const folder of folders.flatMap((each) => (each ? realPathOf(host, each) : []))) {
    for (const layer of layers.toReversed()) {
      for (const [key, project] of nodeAt(layer.root, 'projects')?.members ?? []) {
        const level = names(host, key, folder) ? nodeAt(project, 'trust_level') : undefined;
        if (level?.value !== 'trusted' && level?.value !== 'untrusted') continue;
        return { value: level.value, origin: level, node: level, layer };
      }
    }
  }
  return undefined;
}
