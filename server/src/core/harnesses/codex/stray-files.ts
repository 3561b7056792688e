import { byDesign, fault, misnamed } from '../../exclusion';
import { realPathOf } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import { subfoldersHolding } from '../../files/project-folders';
import type { Host } from '../../host';
import type { Exclusion } from '../../model';
import type { Config } from './config';
import type { Unloaded } from './files';
import { FILE_NAME, FOLDER_NAME, isUserFolder, OWN_NAMES, realAncestors } from './locations';

/** Other tools read these, so it is no fault that Codex does not. */
const FOREIGN_NAMES = ['AGENTS.local.md', 'CLAUDE.md', 'GEMINI.md'];

/** Without its case, a missing "S" or the ".txt" that Notepad adds. */
const gistOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^agent\./, 'agents.')
    .replace(/\.md\.txt$/, '.md');

function whyMisnamed(name: string, names: readonly string[]): Exclusion | undefined {
  const properName = names.find((each) => gistOf(each) === gistOf(name));
  if (names.includes(name) || properName === undefined) return undefined;
  return misnamed('Codex', properName);
}

function whyNotInProject(name: string, { names }: Config): Exclusion | undefined {
  return FOREIGN_NAMES.includes(name) && !names.includes(name)
    ? byDesign('Codex reads it only if project_doc_fallback_filenames names it')
    : whyMisnamed(name, names);
}

function whyNotInHome(name: string, { names }: Config): Exclusion | undefined {
  return names.includes(name) && !OWN_NAMES.includes(name)
    ? fault(`fallback names apply only in a project, so here Codex reads ${FILE_NAME}`)
    : whyMisnamed(name, OWN_NAMES);
}

/** Files that look like instructions and that Codex never opens. `known` are those that it does. */
export function strayFiles(
  host: Host,
  opened: string,
  config: Config,
  known: readonly string[],
): Unloaded[] {
  const { chain, root, names, codexHome, shown } = config;
  const realPaths = new Set(known.map((path) => realPathOf(host, path)));
  const strays: Unloaded[] = [];

  function add(folder: string, name: string, exclusion: Exclusion | undefined): void {
    if (!exclusion) return;
    const path = host.path.join(folder, name);
    const entry = host.files.stat(path);
    // On a disk that ignores case, a misspelt file is the one that was read.
    if (entry?.kind !== 'file' || realPaths.has(entry.realPath)) return;
    strays.push({ path, source: readIfPossible(host, path), exclusion });
  }
  function scan(
    folder: string,
    why: (name: string, config: Config) => Exclusion | undefined,
  ): void {
    for (const { name } of host.files.list(folder)) add(folder, name, why(name, config));
  }

  scan(codexHome, whyNotInHome);
  for (const folder of chain) {
    scan(folder, whyNotInProject);
    const own = host.path.join(folder, FOLDER_NAME);
    if (isUserFolder(host, codexHome, own)) continue;
    for (const name of OWN_NAMES) {
      add(own, name, fault(`Codex reads ${name} beside ${FOLDER_NAME}, not inside it`));
    }
  }
  const above = byDesign(
    "Codex looks no higher than the project's root, which a marker such as .git sets",
  );
  for (const folder of realAncestors(host, root).slice(1)) add(folder, FILE_NAME, above);
  for (const folder of subfoldersHolding(host, opened, names)) {
    if (chain.includes(folder)) continue;
    scan(folder, (name) =>
      names.includes(name)
        ? byDesign(`Codex looks in ${shown(folder)} only when it is started there or below`)
        : undefined,
    );
  }
  return strays;
}
