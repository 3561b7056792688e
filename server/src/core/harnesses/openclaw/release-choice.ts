import { realPathOf } from '../../base/files/paths';
import { findProgram } from '../../toolkit/programs';
import { readJson } from '../../config/config-file';
import type { Launch } from '../../contract/launch';
import type { Release } from '../../contract/harness';
import type { Host } from '../../base/files/host';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import { configVersion } from './agents';
import { LAST_WITH_TOOLS_FILE, NEWEST_RELEASE, VERSION_PATTERN } from './releases';

const PACKAGE = 'openclaw';

/** The command is a link into its package, or on Windows a script beside `node_modules`. */
function installedVersion(host: Host): string | undefined {
  const command = findProgram(host, PACKAGE);
  if (!command) return undefined;
  const target = host.path.dirname(realPathOf(host, command));
  for (const folder of ['.', '..', `node_modules/${PACKAGE}`, `../${PACKAGE}`]) {
    const manifest = readJson(host, host.path.join(target, folder, 'package.json'));
    if (!manifest || 'code' in manifest || nodeAt(manifest, 'name')?.value !== PACKAGE) continue;
    const version = stringOf(nodeAt(manifest, 'version'));
    if (version && VERSION_PATTERN.test(version)) return version;
  }
  return undefined;
}

export function chooseRelease(
  host: Host,
  folder: string,
  config: JsonNode | undefined,
  launch: Launch,
): Release {
  const known = (version: string, reason: string): Release => ({ version, reason, isGuess: false });
  if (launch.version) return known(launch.version, 'chosen by you');
  const touched = configVersion(config);
  if (touched) return known(touched, "from the config's meta.lastTouchedVersion");
  const installed = installedVersion(host);
  if (installed) return known(installed, 'the installed package');

  const hasOldFile = host.files
    .list(folder)
    .some(({ name }) => name === 'TOOLS.md' || name === 'HEARTBEAT.md');
  const version = launch.guessedVersion ?? (hasOldFile ? LAST_WITH_TOOLS_FILE : NEWEST_RELEASE);
  const reason =
    version === NEWEST_RELEASE
      ? 'a guess: the newest that was checked'
      : 'a guess from TOOLS.md or HEARTBEAT.md, which later releases do not read';
  return { version, reason, isGuess: true };
}
