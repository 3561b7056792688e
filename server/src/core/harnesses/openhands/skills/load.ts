import { MAX_FILES } from '../../../base/files/host';
import { FILE_START } from '../../../base/text/spans';
import { formatNumber } from '../../../base/text/wording';
import type { InputFile } from '../../../model/assembly';
import { notLoaded } from '../../../model/input-file';
import { listFolder, openFile, type Readable, type Unreadable } from '../files';
import { rootNameOf } from '../locations';
import { parseSkill, type Expectation, type Fault } from './parse';
import {
  accept,
  gather,
  isSkillFile,
  rawSkill,
  reject,
  type Skill,
  type SkillSearch,
  type SkillSet,
} from './skill';

export interface Failure extends Fault {
  readonly file: Readable | Unreadable;
}

/** Counts a file or folder against the limit, and reports the first that is past it. */
export function mayOpen(search: SkillSearch, path: string): boolean {
  if (search.opened++ === MAX_FILES) {
    search.findings.push({
      code: 'not-loaded',
      severity: 'warning',
      path,
      span: FILE_START,
      message: `The search for skills stops here, at Prompt Inspector's limit of ${formatNumber(MAX_FILES)} files and folders. OpenHands goes on, so its prompt may hold more.`,
    });
  }
  return search.opened <= MAX_FILES;
}

export function loadSkill(
  search: SkillSearch,
  path: string,
  expected: Expectation,
): (Skill | Failure)[] {
  const file = mayOpen(search, path) ? openFile(search, path) : undefined;
  if (!file) return [];
  if (file.error !== undefined) {
    return [{ file, cause: file.error, spoilsFolder: file.source !== undefined }];
  }
  const rootName = expected.form === 'plain' && rootNameOf(search.host.path.basename(path));
  const skill = rootName ? rawSkill(file, rootName, expected.scope) : parseSkill(file, expected);
  return ['cause' in skill ? { ...skill, file } : skill];
}

export const failedFile = ({ file, cause, span }: Failure, consequence = ''): InputFile =>
  notLoaded(file, { reason: cause + consequence, isFault: true, span });

/** For places where a bad file costs only itself. */
export const separately = (outcomes: readonly (Skill | Failure)[]): SkillSet =>
  gather(outcomes.map((each) => ('cause' in each ? reject(failedFile(each)) : accept(each))));

export function skillFileIn({ host }: SkillSearch, folder: string): string | undefined {
  const item = listFolder(host, folder).find(({ name }) => isSkillFile(name));
  return item && host.path.join(folder, item.name);
}

/** The skill of each folder in `parent` that has a SKILL.md. Links to folders count. */
export function loadSkillFolders(
  search: SkillSearch,
  parent: string,
  scope: Skill['scope'],
): (Skill | Failure)[] {
  return listFolder(search.host, parent).flatMap(({ name, kind }) => {
    const path = kind !== 'file' && skillFileIn(search, search.host.path.join(parent, name));
    return path ? loadSkill(search, path, { name, scope, form: 'SKILL.md' }) : [];
  });
}
