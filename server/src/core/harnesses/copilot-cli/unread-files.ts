// Files that look like instructions, and that Copilot CLI never opens.
import { ancestors, isWithin } from '../../base/files/paths';
import { filesBelow, isHidden } from '../../base/files/walk';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { linksIn } from '../../toolkit/markdown-links';
import { referencesIn } from '../../toolkit/meant-files';
import { LOOKS_LIKE_RULE, withRuleEnding } from '../../toolkit/rule-folders';
import {
  excuseBlankFiles,
  scanFolders,
  unreadFilesAt,
  type UnreadPath,
} from '../../toolkit/unread-files';
import { ruleFoldersOf } from './candidates';
import type { LaunchContext } from './launch';
import type { Instructions } from './load';
import { AGENTS_FILE, NAME, OWN_FILE, RULE_ENDING } from './locations';

const FOREIGN_NAMES = ['CLAUDE.local.md', 'AGENTS.override.md'];
const MISSPELT = /^\.?copilot[-_. ]?instructions?(?:\.(?:md|txt|markdown))*$/i;
const ABOUT_THE_FOLDER = /^(?:readme|index|license|changelog)\./i;

function whyRuleUnread(
  context: LaunchContext,
  top: string,
  ending: string,
  path: string,
): Exclusion {
  const { host } = context;
  const name = host.path.basename(path);
  const way = ancestors(host, path).filter((each) => each !== top && isWithin(host, top, each));
  // Hiding a rule is a way to turn it off.
  if (way.some((each) => isHidden(host.path.basename(each))))
    return { ...commonFault(`${NAME} passes over names that start with a dot`), mayBeMeant: true };
  if (way.slice(1).some((each) => host.files.stat(each)?.isLink))
    return commonFault(`${NAME} does not enter a linked folder of rules. Link each file instead`);
  if (name.toLowerCase().endsWith(ending))
    return commonFault(
      `${NAME} reads no rules in the folders between the root and the working folder`,
    );
  const reason = `${NAME} reads only rules whose names end in ${ending}`;
  if (ABOUT_THE_FOLDER.test(name)) return byDesign(reason);
  const properName = ending === RULE_ENDING ? withRuleEnding(name, ending) : undefined;
  return { ...commonFault(reason), properName };
}

function unreadRules(context: LaunchContext, known: ReadonlySet<string>): UnreadPath[] {
  const { host, chain, userFolder } = context;
  return [
    { folder: host.path.join(userFolder, 'instructions'), ending: RULE_ENDING },
    ...chain.flatMap((folder) => ruleFoldersOf(context, folder)),
  ].flatMap(({ folder, ending }) =>
    filesBelow(host, folder)
      .paths.filter((path) => !known.has(path) && LOOKS_LIKE_RULE.test(path))
      .map((path) => ({ path, exclusion: whyRuleUnread(context, folder, ending, path) })),
  );
}

/** Beside the `.github` folder, or in it. */
function misplacedIn({ host, shown }: LaunchContext, folder: string): UnreadPath[] {
  const github = host.path.join(folder, '.github');
  const moveTo = (...names: string[]): Exclusion => {
    const properPath = host.path.join(...names);
    return { ...fault(`${NAME} would read it as ${shown(properPath)}`), properPath };
  };
  return scanFolders(host, [folder, github], (name, parent) => {
    const isInside = parent === github;
    if (FOREIGN_NAMES.includes(name)) return byDesign(`${NAME} never reads a file of this name`);
    if (MISSPELT.test(name))
      return isInside
        ? { ...fault(`${NAME} reads only the name ${OWN_FILE}`), properName: OWN_FILE }
        : moveTo(github, OWN_FILE);
    if (isInside && name.endsWith(RULE_ENDING)) return moveTo(github, 'instructions', name);
    if (!isInside || name !== AGENTS_FILE) return undefined;
    const reason = `${NAME} starts with the ${name} beside .github, and reads this one only with a file in there`;
    return { ...moveTo(folder, name), reason, mayBeMeant: true };
  });
}

/** Imports and links start from a file's folder, so moving it would break them. */
function pinnedByItsPaths(file: FileUse): FileUse {
  const { source, exclusion } = file;
  if (!source || !exclusion?.properPath) return file;
  const hasPaths = referencesIn(source).size > 0 || linksIn(source).length > 0;
  return hasPaths ? { ...file, exclusion: { ...exclusion, properPath: undefined } } : file;
}

export function unreadFiles(
  context: LaunchContext,
  { all, mains, unsent }: Instructions,
): FileUse[] {
  const { host, ends, chain, userFolder, extraFolders, disabledBy, shown } = context;
  if (disabledBy) return [];
  const known = [...all.flatMap(({ visits }) => visits), ...unsent];
  const at = (exclusion: Exclusion, ...names: string[]): UnreadPath => ({
    path: host.path.join(...names),
    exclusion,
  });
  const onlyOwn = `your own instructions for ${NAME} go in ${shown(host.path.join(userFolder, OWN_FILE))}`;
  const onlyRules = commonFault(
    'from a folder in COPILOT_CUSTOM_INSTRUCTIONS_DIRS, only rules are sent',
  );
  const paths = [
    at({ ...fault(onlyOwn), properName: OWN_FILE }, userFolder, AGENTS_FILE),
    at(byDesign(onlyOwn), host.home, '.claude', 'CLAUDE.md'),
    ...ends.map((folder) => {
      const exclusion = {
        ...fault(`${NAME} reads the CLAUDE.md beside .claude, and not this one`),
        properPath: host.path.join(folder, 'CLAUDE.md'),
        // With instructions of its own, the project may keep this file for Claude Code.
        mayBeMeant: mains.some(({ scope }) => scope === 'project'),
      };
      return at(exclusion, folder, '.claude', 'CLAUDE.md');
    }),
    ...chain.flatMap((folder) => misplacedIn(context, folder)),
    ...extraFolders.flatMap((folder) =>
      [`.github/${OWN_FILE}`, 'CLAUDE.md', 'GEMINI.md'].map((name) => at(onlyRules, folder, name)),
    ),
    ...unreadRules(context, new Set(known.map(({ path }) => path))),
  ];
  return excuseBlankFiles(unreadFilesAt(host, paths, known)).map(pinnedByItsPaths);
}
