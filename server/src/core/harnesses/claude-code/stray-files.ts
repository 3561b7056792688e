import { byDesign, fault, misnamed } from '../../exclusion';
import { realPathOf } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Exclusion } from '../../model';
import type { Candidates } from './candidates';
import type { Context, Unsent } from './context';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE, OWN_FOLDER } from './locations';

/** Other tools read these, so it is no fault that Claude Code does not. */
const FOREIGN_NAMES = ['AGENTS.local.md', 'AGENTS.override.md'];
const LOOKS_LIKE_RULE = /\.(?:md|mdc|mdx|markdown|txt)$/i;

/** Why a file of this name is not read, in a folder where `names` are. */
function whyMisnamed(name: string, names: readonly string[]): Exclusion | undefined {
  if (FOREIGN_NAMES.includes(name)) return byDesign('Claude Code never reads a file of this name');
  const properName = names.find((each) => each.toLowerCase() === name.toLowerCase());
  if (properName === undefined || properName === name) return undefined;
  return misnamed('Claude Code', properName);
}

/** Files that look like instructions and that the loader never opens. `known` are those it does. */
export function strayFiles(
  { host, invocation: { userRoot }, shown }: Context,
  { folders, nonRules }: Candidates,
  known: readonly { readonly path: string }[],
): Unsent[] {
  const strays: Unsent[] = [];
  // This covers the target of a link, and another spelling on a disk that ignores case.
  const realPaths = new Set(known.map(({ path }) => realPathOf(host, path)));
  function add(path: string, exclusion: Exclusion): void {
    const entry = host.files.stat(path);
    if (entry?.kind !== 'file' || realPaths.has(entry.realPath)) return;
    strays.push({ path, source: readIfPossible(host, path), exclusion });
  }
  function addMisnamed(folder: string, names: readonly string[]): void {
    for (const { name } of host.files.list(folder)) {
      const exclusion = whyMisnamed(name, names);
      if (exclusion) add(host.path.join(folder, name), exclusion);
    }
  }

  const userFile = shown(host.path.join(userRoot, MAIN_FILE));
  for (const name of [LOCAL_FILE, AGENTS_FILE])
    add(host.path.join(userRoot, name), fault(`in this folder, Claude Code reads ${userFile}`));
  addMisnamed(userRoot, [MAIN_FILE]);
  for (const folder of folders) {
    const own = host.path.join(folder, OWN_FOLDER);
    addMisnamed(folder, [MAIN_FILE, LOCAL_FILE, AGENTS_FILE]);
    addMisnamed(own, [MAIN_FILE, AGENTS_FILE]);
    const reason = `Claude Code reads ${LOCAL_FILE} beside ${OWN_FOLDER}, not inside it`;
    add(host.path.join(own, LOCAL_FILE), fault(reason));
  }
  for (const path of nonRules.filter((each) => LOOKS_LIKE_RULE.test(each))) {
    const { name, ext } = host.path.parse(path);
    const exclusion = fault('Claude Code reads only rules whose names end in .md');
    add(path, ext.toLowerCase() === '.md' ? { ...exclusion, properName: `${name}.md` } : exclusion);
  }
  return strays;
}
