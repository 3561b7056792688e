// Finds the skills in a folder, and the files there that were meant as skills and are not read.
import { MAX_FILES, type Host } from '../base/files/host';
import { listInside, mayFollow, NOT_FOLLOWED } from '../base/files/paths';
import { readIfPossible, readText } from '../base/files/read-text';
import { isHidden, leadsToFolder, walkFolders } from '../base/files/walk';
import { memoize } from '../base/memoize';
import { findFences } from '../base/syntax/front-matter';
import { isBlank } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { FILE_START, textAt } from '../base/text/spans';
import { formatNumber } from '../base/text/wording';
import type { Exclusion, FileScope } from '../model/assembly';
import { invalidConfig } from '../model/finding';
import { byDesign, commonFault, fault, misnamed } from '../model/input-file';
import type { DiscoveryContext } from './context';
import type { FileUse } from './input-files';

export const SKILL_FILE = 'SKILL.md';

const MISSPELT = /^skills?\.(?:md|markdown|mdx|txt|md\.txt)$/i;
/** The names of files that describe a folder, and are not one of its entries. */
export const ABOUT_THE_FOLDER = /^(?:_|(?:readme|index|agents|claude|gemini|license|changelog)\b)/i;
/** How far below the deepest place that is read a skill is still looked for. */
const EXTRA_DEPTH = 2;

export interface SkillFile {
  readonly path: string;
  readonly source: SourceText;
  readonly scope?: FileScope;
  /** The name of the folder that holds it. */
  readonly folderName: string;
}

export interface SkillsFolder {
  /** Nearest the top first, then as the disk lists them. Each real folder comes once. */
  readonly skills: readonly SkillFile[];
  readonly unread: readonly FileUse[];
}

export interface SkillRules {
  readonly harnessName: string;
  readonly scope?: FileScope;
  /** How many folders down a skill may be: 1 by default. */
  readonly maxDepth?: number;
  /** Whether a SKILL.md in the skills folder itself counts. */
  readonly readsTop?: boolean;

  /** Whether to give a skill under each of its names, when links give it several. */
  readonly keepsAliases?: boolean;
  /** Whether folders whose names start with a dot are passed over. */
  readonly skipsHidden?: boolean;
}

const describesItself = memoize(({ text }: SourceText): boolean => {
  const fences = findFences(text);
  return fences !== undefined && /^(?:name|description):/m.test(textAt(text, fences.yaml));
});

/** Why a harness with these rules passes over the SKILL.md in the folder at the end of `steps`. */
function whyMisplaced(steps: readonly string[], rules: SkillRules): Exclusion | undefined {
  const { harnessName, maxDepth = 1, readsTop, skipsHidden } = rules;
  if (skipsHidden && steps.some(isHidden)) {
    return byDesign(`${harnessName} passes over folders whose names start with a dot`);
  }
  if (steps.length === 0 && !readsTop) return notInOwnFolder(harnessName);
  if (steps.length <= maxDepth) return undefined;
  const depth = maxDepth === 1 ? 'one folder' : `${maxDepth} folders`;
  const reason = `${harnessName} looks for ${SKILL_FILE} only ${depth} below the skills folder`;
  // Moving a skill into such a folder is the usual way to turn it off.
  const isShelved = steps
    .slice(0, -1)
    .some((step) => /^[._]|^(?:archived?|disabled|deprecated|drafts?|old|templates?)$/i.test(step));
  return isShelved ? byDesign(reason) : commonFault(reason);
}

const notInOwnFolder = (harnessName: string): Exclusion =>
  commonFault(`${harnessName} reads a skill only from a folder of its own, as NAME/${SKILL_FILE}`);

/** Markdown files at the top. Beside real skills, one with no front matter may be their shared notes. */
function flatFiles(host: Host, root: string, rules: SkillRules, hasSkills: boolean): FileUse[] {
  return listInside(host, root).flatMap((item) => {
    const { name } = item;
    const isCandidate = /\.md$/i.test(name) && name !== SKILL_FILE && !ABOUT_THE_FOLDER.test(name);
    if (!isCandidate || leadsToFolder(host, root, item)) return [];
    const path = host.path.join(root, name);
    const source = readIfPossible(host, path);
    if (!source || isBlank(source.text)) return [];
    const isMeant = describesItself(source) || (!hasSkills && !MISSPELT.test(name));
    if (!isMeant) return [];
    const properPath = host.path.join(root, name.slice(0, -'.md'.length), SKILL_FILE);
    const exclusion = { ...notInOwnFolder(rules.harnessName), properPath };
    return { path, source, role: 'listed', scope: rules.scope, exclusion };
  });
}

/** Links are followed, but never out of an untrusted workspace. */
export function findSkills(
  { host, findings }: Pick<DiscoveryContext, 'host' | 'findings'>,
  root: string,
  rules: SkillRules,
): SkillsFolder {
  const { harnessName, scope, maxDepth = 1 } = rules;
  const [skills, unread]: [SkillFile[], FileUse[]] = [[], []];
  if (!host.files.stat(root)) return { skills, unread };
  const report = (message: string): void =>
    void findings.push(invalidConfig({ path: root, span: FILE_START }, message));
  const fileIn = (folder: string): string => host.path.join(folder, SKILL_FILE);
  const { paths, isComplete } = walkFolders(host, root, {
    maxDepth: maxDepth + EXTRA_DEPTH,
    followsLinks: true,
    skips: (name) => name === 'node_modules' || name === '.git',
    isFinal: (folder) => host.files.stat(fileIn(folder)) !== undefined,
  });
  if (!mayFollow(host, root, root)) report(`${root} is not read: ${NOT_FOLLOWED}.`);
  if (!isComplete) report(`Only ${formatNumber(MAX_FILES)} folders of ${root} are inspected.`);

  const reject = (path: string, exclusion: Exclusion, source?: SourceText): void =>
    void unread.push({ path, source, role: 'listed', scope, exclusion });
  const aliases = (rules.keepsAliases ? listInside(host, root) : [])
    .filter((item) => leadsToFolder(host, root, item))
    .map(({ name }) => host.path.join(root, name))
    .filter((folder) => mayFollow(host, folder, folder));
  for (const folder of new Set([...paths, ...aliases])) {
    const steps = folder.slice(root.length).split(host.path.sep).filter(Boolean);
    const folderName = host.path.basename(folder);
    const path = fileIn(folder);
    const source = readText(host, path);
    const misplaced = whyMisplaced(steps, rules);
    if (!source) {
      const near = !misplaced && host.files.list(folder).find(({ name }) => MISSPELT.test(name));
      if (!near || steps.length === 0) continue;
      const nearPath = host.path.join(folder, near.name);
      reject(nearPath, misnamed(harnessName, SKILL_FILE), readIfPossible(host, nearPath));
    } else if ('error' in source) reject(path, misplaced ?? fault(source.error));
    else if (!misplaced) skills.push({ path, source, scope, folderName });
    else {
      const isTooDeep = misplaced.isFault && steps.length > 0;
      const properPath = isTooDeep ? fileIn(host.path.join(root, folderName)) : undefined;
      reject(path, { ...misplaced, properPath }, source);
    }
  }
  return { skills, unread: [...unread, ...flatFiles(host, root, rules, skills.length > 0)] };
}
