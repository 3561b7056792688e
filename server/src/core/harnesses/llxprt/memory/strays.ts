import { ancestors, displayPath, isWithin, listInside, realPathOf } from '../../../files/paths';
import { readIfPossible } from '../../../files/read-text';
import type { Host } from '../../../host';
import type { Exclusion } from '../../../model';
import { isBlank } from '../../../text/lines';
import type { Draft } from '../../../drafts';
import { legacyFolder } from '../locations';
import type { SetUp } from '../set-up';
import { DEFAULT_MEMORY_NAME } from '../settings';
import { CORE_MEMORY } from './search';

type Suspect = Exclusion & { readonly path: string };

const namesOf = ({ settings }: SetUp): string[] => settings.memoryNames.map(({ name }) => name);

/** Files in the folders that are read, under a name that is not. */
function misnamed(host: Host, setUp: SetUp): Suspect[] {
  const { cwd, config } = setUp;
  const names = namesOf(setUp);
  function verdictOn(name: string, folder: string): Exclusion | undefined {
    const meant = [...names, CORE_MEMORY].find((each) => each.toLowerCase() === name.toLowerCase());
    if (meant === CORE_MEMORY && folder === cwd) {
      return { reason: `core memory is read from .llxprt/${CORE_MEMORY}`, isFault: true };
    }
    if (meant === name) return undefined;
    if (meant) {
      return {
        reason: `only ${meant} is read, spelt exactly so`,
        isFault: true,
        properName: meant,
      };
    }
    if (name !== DEFAULT_MEMORY_NAME && name !== 'AGENTS.md') return undefined;
    const reason = 'ui.contextFileName does not name it';
    return { reason, isFault: name === DEFAULT_MEMORY_NAME && folder !== config };
  }
  return [cwd, host.path.join(cwd, '.llxprt'), config].flatMap((folder) =>
    listInside(host, folder).flatMap(({ name }) => {
      const verdict = verdictOn(name, folder);
      return verdict ? [{ ...verdict, path: host.path.join(folder, name) }] : [];
    }),
  );
}

function leftBehind(host: Host, setUp: SetUp): Suspect[] {
  const legacy = legacyFolder(host);
  return [DEFAULT_MEMORY_NAME, CORE_MEMORY].map((name) => ({
    path: host.path.join(legacy, name),
    reason: `LLxprt Code now reads it from ${setUp.config}`,
    // The harness copies it once, and from then on the two are bound to differ.
    isFault: !host.files.stat(host.path.join(setUp.config, name)),
  }));
}

/** Files of other folders of the project, which serve a launch from there. */
function outOfReach(host: Host, setUp: SetUp, seen: readonly string[]): Suspect[] {
  const { cwd, repository = cwd, settings, isTrusted } = setUp;
  const names = namesOf(setUp).filter((name) => host.path.basename(name) === name);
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
  return [...above, ...below].map((path) => ({ path, reason, isFault: false }));
}

/** Files that look like memory and are not read. `seen` are paths that a walk has already met. */
export function strayMemory(
  host: Host,
  setUp: SetUp,
  { loaded, seen }: { loaded: readonly Draft[]; seen: readonly string[] },
): Draft[] {
  const inUse = new Set(loaded.map(({ path }) => realPathOf(host, path)));
  return [...misnamed(host, setUp), ...leftBehind(host, setUp), ...outOfReach(host, setUp, seen)]
    .filter(({ path }) => !inUse.has(realPathOf(host, path)))
    .flatMap(({ path, reason, isFault, properName }): Draft[] => {
      const source = readIfPossible(host, path);
      if (!source) return [];
      const exclusion = { reason, properName, isFault: isFault && !isBlank(source.text) };
      const title = displayPath(host, setUp.cwd, path);
      return [{ path, title, role: 'instructions', source, exclusion }];
    });
}
