import { subfoldersHolding } from '../../base/files/project-folders';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault, fault, misnamed } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { excuseBlankFiles, scanFolders, unreadFilesAt } from '../../toolkit/unread-files';
import { settledBy, type LaunchContext } from './launch';
import { AGENTS_FILE, NAME, OWN_FILE, RULE_ENDING, RULES_FOLDER } from './locations';

/** Other agents read these, so it is no fault that this one does not. */
const FOREIGN_NAMES = ['GEMINI.md', 'AGENTS.local.md', 'AGENTS.override.md'];
const LIKE_OWN_FILE = /^\.?copilot[-_. ]?instructions?(?:\.md|\.txt|\.md\.txt)?$/i;

/** Files that look like instructions and are never opened. `known` are those that were met. */
export function unreadFiles(context: LaunchContext, known: readonly FileUse[]): FileUse[] {
  const { host, folder, folders, scopeOf, whyOff } = context;
  const join = (...parts: string[]): string => host.path.join(...parts);
  const root = folders.includes(folder) ? folder : (folders[0] ?? folder);
  const github = join(root, '.github');
  const has = (name: string): boolean => known.some(({ path }) => path === join(root, name));

  function whyMisplaced(name: string, parent: string): Exclusion | undefined {
    if (FOREIGN_NAMES.includes(name)) return byDesign(`${NAME} never reads a file of this name`);
    if (LIKE_OWN_FILE.test(name)) {
      if (parent === github) return misnamed(NAME, OWN_FILE);
      const reason = `${NAME} reads it only as .github/${OWN_FILE}`;
      if (has(`.github/${OWN_FILE}`)) return settledBy(reason);
      return { ...fault(reason), properPath: join(github, OWN_FILE) };
    }
    if (name.endsWith(RULE_ENDING)) {
      const properPath = join(root, RULES_FOLDER, name);
      return { ...commonFault(`${NAME} looks for rules in ${RULES_FOLDER}`), properPath };
    }
    if (name !== AGENTS_FILE || parent !== github) return undefined;
    const reason = `${NAME} reads ${name} beside .github, not inside it`;
    return has(name) ? byDesign(reason) : { ...settledBy(reason), properPath: join(root, name) };
  }

  const off = whyOff('chat.useAgentsMdFile') ?? whyOff('chat.useNestedAgentsMdFiles');
  const onlyAtTop = `${NAME} reads such files only at the top of an open folder`;
  const inSubfolder = off && settledBy(`${onlyAtTop}, and lists no others, as ${off.reason}`);
  const below = subfoldersHolding(host, root, [AGENTS_FILE, 'CLAUDE.md', '.github']);
  const paths = [
    ...scanFolders(host, [root, github, join(root, '.vscode')], whyMisplaced),
    ...below.flatMap((each) => [
      { path: join(each, AGENTS_FILE), exclusion: inSubfolder ?? byDesign(onlyAtTop) },
      { path: join(each, 'CLAUDE.md'), exclusion: byDesign(onlyAtTop) },
      { path: join(each, '.github', OWN_FILE), exclusion: settledBy(onlyAtTop) },
      ...scanFolders(host, [join(each, RULES_FOLDER)], (name) =>
        name.endsWith(RULE_ENDING) ? settledBy(onlyAtTop) : undefined,
      ),
    ]),
    {
      path: join(host.home, '.copilot', OWN_FILE),
      exclusion: fault(
        `only Copilot CLI reads it. For both, put the text in a rule in ~/.copilot/instructions, with applyTo: "**"`,
      ),
    },
  ];
  const files = excuseBlankFiles(unreadFilesAt(host, paths, known));
  return files.map((file) => ({ ...file, scope: scopeOf(file.path) }));
}
