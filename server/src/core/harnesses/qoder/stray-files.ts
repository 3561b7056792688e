import { fault, misnamed } from '../../exclusion';
import { displayPath, realPathOf } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Host } from '../../host';
import type { Exclusion } from '../../model';
import { listOf } from '../../text/wording';
import type { Candidates } from './candidates';
import type { Invocation } from './invocation';
import type { Unloaded } from './load';
import { DEFAULT_FILE_NAME, localName } from './locations';

/** Other tools read these, so it is no fault that Qoder does not. */
const SHARED_NAMES = [
  DEFAULT_FILE_NAME,
  localName(DEFAULT_FILE_NAME),
  'AGENTS.override.md',
  'CLAUDE.md',
  'GEMINI.md',
];
const LOOKS_LIKE_RULE = /\.(?:md|mdc|mdx|markdown|txt)$/i;

/** Why a file of this name is not read, in a folder where `names` are. */
function whyMisnamed(name: string, names: readonly string[]): Exclusion | undefined {
  if (names.includes(name)) return undefined;
  const intended = names.find((each) => each.toLowerCase() === name.toLowerCase());
  if (intended) return misnamed('Qoder', intended);
  const isFault = name.toLowerCase() === 'qoder.md';
  if (!isFault && !SHARED_NAMES.includes(name)) return undefined;
  return { reason: `Qoder reads ${listOf(names)} here; context.fileName sets the names`, isFault };
}

/** Files that look like instructions and that the loader never opens. */
export function strayFiles(
  host: Host,
  { cwd, userRoot, folderName }: Invocation,
  { files, fileNames, folders, nonRules }: Candidates,
): Unloaded[] {
  const localNames = fileNames.map(localName);
  const names = [...fileNames, ...localNames];
  const shown = (path: string): string => displayPath(host, cwd, path);
  const strays: Unloaded[] = [];
  // This covers the target of a link, and another spelling on a disk that ignores case.
  const known = new Set(files.map(({ path }) => realPathOf(host, path)));
  function add(path: string, exclusion: Exclusion | undefined): void {
    const entry = exclusion && host.files.stat(path);
    if (entry?.kind !== 'file' || !exclusion || known.has(entry.realPath)) return;
    strays.push({ path, source: readIfPossible(host, path), exclusion });
  }

  for (const name of localNames) {
    const reason = `Qoder reads local files only in a project; add its text to ${shown(host.path.join(userRoot, fileNames[0] ?? DEFAULT_FILE_NAME))}`;
    add(host.path.join(userRoot, name), fault(reason));
  }
  for (const { name } of host.files.list(userRoot))
    add(host.path.join(userRoot, name), whyMisnamed(name, fileNames));
  for (const folder of folders) {
    for (const { name } of host.files.list(folder))
      add(host.path.join(folder, name), whyMisnamed(name, names));
    for (const name of names) {
      const reason = `Qoder reads ${name} beside ${folderName}, not inside it`;
      add(host.path.join(folder, folderName, name), fault(reason));
    }
  }
  for (const path of nonRules) {
    if (LOOKS_LIKE_RULE.test(path))
      add(path, fault('Qoder reads only rules whose names end in .md'));
  }
  return strays;
}
