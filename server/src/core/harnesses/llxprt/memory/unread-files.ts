import { ancestors, isWithin } from '../../../base/files/paths';
import type { Exclusion } from '../../../model/assembly';
import { byDesign, fault } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import {
  excuseBlankFiles,
  scanFolders,
  unreadFilesAt,
  type UnreadPath,
} from '../../../toolkit/unread-files';
import type { LaunchState } from '../launch';
import { legacyFolder } from '../locations';
import { DEFAULT_MEMORY_NAME } from '../settings';
import { CORE_MEMORY } from './search';

const namesOf = ({ settings }: LaunchState): string[] =>
  settings.memoryNames.map(({ name }) => name);

/** Files in the folders that are read, under a name that is not. */
function wronglyNamed(state: LaunchState): UnreadPath[] {
  const { host, cwd, config } = state;
  const names = namesOf(state);
  function verdictOn(name: string, folder: string): Exclusion | undefined {
    const meant = [...names, CORE_MEMORY].find((each) => each.toLowerCase() === name.toLowerCase());
    if (meant === CORE_MEMORY && folder === cwd) {
      return fault(`core memory is read from .llxprt/${CORE_MEMORY}`);
    }
    if (meant === name) return undefined;
    if (meant) return { ...fault(`only ${meant} is read, spelt exactly so`), properName: meant };
    if (name !== DEFAULT_MEMORY_NAME && name !== 'AGENTS.md') return undefined;
    const reason = 'ui.contextFileName does not name it';
    return { reason, isFault: name === DEFAULT_MEMORY_NAME && folder !== config };
  }
  return scanFolders(host, [cwd, host.path.join(cwd, '.llxprt'), config], verdictOn);
}

const leftBehind = ({ host, config }: LaunchState): UnreadPath[] =>
  [DEFAULT_MEMORY_NAME, CORE_MEMORY].map((name) => ({
    path: host.path.join(legacyFolder(host), name),
    exclusion: {
      reason: `LLxprt Code now reads it from ${config}`,
      // The harness copies it once, and from then on the two are bound to differ.
      isFault: !host.files.stat(host.path.join(config, name)),
    },
  }));

/** Files of other folders of the project, which serve a launch from there. */
function outOfReach(state: LaunchState, seen: readonly string[]): UnreadPath[] {
  const { host, cwd, repository = cwd, settings, isTrusted } = state;
  const names = namesOf(state).filter((name) => host.path.basename(name) === name);
  const above = ancestors(host, cwd)
    .filter((folder) => isWithin(host, repository, folder))
    .flatMap((folder) => [
      ...names.map((name) => host.path.join(folder, name)),
      ...[...names, CORE_MEMORY].map((name) => host.path.join(folder, '.llxprt', name)),
    ]);
  const below = seen.filter((path) => names.includes(host.path.basename(path)));
  let reason = 'only the folder that LLxprt Code starts in is read';
  if (settings.isEager) {
    reason = isTrusted ? 'the search for memory does not reach it' : 'the folder is not trusted';
  }
  return [...above, ...below].map((path) => ({ path, exclusion: byDesign(reason) }));
}

/** Files that look like memory and are not read. `seen` are paths that a walk has already met. */
export function unreadMemory(
  state: LaunchState,
  loaded: readonly FileUse[],
  seen: readonly string[],
): FileUse[] {
  const paths = [...wronglyNamed(state), ...leftBehind(state), ...outOfReach(state, seen)];
  return excuseBlankFiles(unreadFilesAt(state.host, paths, loaded));
}
