// Files that look like instructions and are not sent at the start, each with its cause.
import { misnamed } from '../../exclusion';
import { ancestors, displayPath, isWithin, samePath } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Host } from '../../host';
import type { Exclusion } from '../../model';
import { isBlank } from '../../text/lines';
import { listOf } from '../../text/wording';
import { DOT_FOLDER, MEMORY_NAME, NAME } from './identity';
import { rootOf } from './locations';
import { chainOf } from './memory';
import type { SetUp } from './set-up';

export interface Stray {
  readonly path: string;
  readonly exclusion: Exclusion;
}

export const SHARED_NAME = 'AGENTS.md';
const LOCAL_NAME = 'gemini.local.md';
const UNTRUSTED: Exclusion = { reason: `${NAME} does not trust the folder`, isFault: false };

type Verdict = (name: string, folder: string) => Exclusion | undefined;

const judge = (host: Host, folders: readonly string[], verdict: Verdict): Stray[] =>
  folders.flatMap((folder) =>
    host.files.list(folder).flatMap(({ name }) => {
      const exclusion = verdict(name, folder);
      return exclusion ? [{ path: host.path.join(folder, name), exclusion }] : [];
    }),
  );

function whyMisspelt(name: string, { settings: { names } }: SetUp): Exclusion | undefined {
  if (names.includes(name)) return undefined;
  const properName = names.find((each) => each.toLowerCase() === name.toLowerCase());
  if (properName) return misnamed(NAME, properName);
  const reason = `${NAME} has no local files, unless context.fileName names them`;
  return name.toLowerCase() === LOCAL_NAME ? { reason, isFault: true } : undefined;
}

/** Other tools read AGENTS.md, so leaving it out is a fault only if the project has nothing else. */
function unnamed(host: Host, setUp: SetUp, hasProjectText: boolean): Stray[] {
  const { cwd, folder, userFolder, settings, isTrusted } = setUp;
  const chain = chainOf(host, setUp);
  const passedOver = chain
    .filter((each) => each !== cwd && isWithin(host, each, cwd))
    .map((each) => host.path.join(each, DOT_FOLDER, 'settings.json'))
    .findLast((path) => !settings.paths.includes(path) && host.files.stat(path));
  const aside = passedOver
    ? `, and ${displayPath(host, folder, passedOver)} applies only to a launch in its own folder`
    : '';
  const reason = `${NAME} reads it only if context.fileName names it${aside}`;
  return judge(host, [userFolder, ...chain], (name, where) => {
    if (settings.names.includes(name)) return isTrusted ? undefined : UNTRUSTED;
    const isFault = isTrusted && !hasProjectText && where !== userFolder;
    return whyMisspelt(name, setUp) ?? (name === SHARED_NAME ? { reason, isFault } : undefined);
  });
}

function inDotFolders(host: Host, setUp: SetUp): Stray[] {
  const folders = chainOf(host, setUp)
    .map((folder) => host.path.join(folder, DOT_FOLDER))
    .filter((folder) => !samePath(host, folder, setUp.userFolder));
  return judge(host, folders, (name) =>
    setUp.settings.names.includes(name)
      ? { reason: `a project's ${name} is read beside ${DOT_FOLDER}, not inside it`, isFault: true }
      : undefined,
  );
}

function aboveTheRoot(host: Host, { cwd, home, folder, userFolder, settings }: SetUp): Stray[] {
  const { markers } = settings;
  const root = rootOf(host, cwd, markers);
  const hasNoRoot = root === undefined && markers.length > 0;
  let reason = 'context.memoryBoundaryMarkers is empty, so no folder above the working one is read';
  if (root)
    reason = `the search stops at ${displayPath(host, host.path.dirname(folder), root)}, the project's root`;
  if (hasNoRoot) reason = `no folder above the working one is read, as none has ${listOf(markers)}`;
  const own = displayPath(host, folder, host.path.join(userFolder, MEMORY_NAME));
  return ancestors(host, root ?? cwd)
    .slice(1)
    .map((each) => ({
      path: host.path.join(each, MEMORY_NAME),
      exclusion: samePath(host, each, home)
        ? { reason: `the file for all your projects is ${own}`, isFault: false }
        : { reason, isFault: hasNoRoot },
    }));
}

function nested(host: Host, setUp: SetUp, subfolders: readonly string[]): Stray[] {
  return judge(host, subfolders, (name, folder) => {
    if (!setUp.settings.names.includes(name)) return undefined;
    if (!setUp.isTrusted) return UNTRUSTED;
    const reason = `it loads when the agent reads a file in ${displayPath(host, setUp.folder, folder)}/`;
    return { reason, isFault: false, isDeferred: true };
  });
}

/** Some of them may have been loaded by another route, which the caller knows. */
export function strayFiles(
  host: Host,
  setUp: SetUp,
  { subfolders, hasProjectText }: { subfolders: readonly string[]; hasProjectText: boolean },
): Stray[] {
  return [
    ...unnamed(host, setUp, hasProjectText),
    ...inDotFolders(host, setUp),
    ...aboveTheRoot(host, setUp),
    ...nested(host, setUp, subfolders),
  ].flatMap(({ path, exclusion }) => {
    const source = readIfPossible(host, path);
    if (!source) return [];
    return {
      path,
      exclusion: { ...exclusion, isFault: exclusion.isFault && !isBlank(source.text) },
    };
  });
}
