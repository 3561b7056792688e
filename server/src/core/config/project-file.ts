import { parseUserConfig, type Rejection, type UserConfig } from './user-config';
import { matcherOf } from '../base/files/matches';
import { ancestors, isWithin, relativePath } from '../base/files/paths';
import { readJson } from './config-file';
import { invalidConfig, type Finding } from '../model/finding';
import type { Host } from '../base/files/host';
import { plainValue, type JsonNode } from '../base/syntax/json';
import { FILE_START } from '../base/text/spans';

export const PROJECT_FILE_NAME = '.prompt-inspector.json';

export interface ProjectFile {
  /** Where it is, or where it would be made. */
  readonly path: string;
  /** Absent when the file is, or when it cannot be parsed. */
  readonly root?: JsonNode;
  readonly userConfig: UserConfig;
  readonly findings: readonly Finding[];
}

function findingFor(
  { path, root }: ProjectFile,
  { keys, message }: Pick<Rejection, 'keys' | 'message'>,
): Finding {
  const node = keys.reduce(
    (parent, key) => parent?.members?.get(key) ?? parent?.items?.[Number(key)] ?? parent,
    root,
  );
  return invalidConfig(node ?? { path, span: FILE_START }, message);
}

/** The file, with a finding for each of those choices that it made. */
export const withRejections = (
  file: ProjectFile,
  rejections: readonly Rejection[],
): ProjectFile => ({
  ...file,
  findings: [
    ...file.findings,
    ...rejections.flatMap((each) => (each.origin === 'project' ? findingFor(file, each) : [])),
  ],
});

/** The nearest one at or above `folder`. With none, it would be made in `root`. */
export function readProjectFile(host: Host, folder: string, root: string): ProjectFile {
  const start = isWithin(host, root, folder) ? folder : root;
  for (const place of ancestors(host, start)) {
    const path = host.path.join(place, PROJECT_FILE_NAME);
    const read = readJson(host, path);
    if (read && 'code' in read) return { path, userConfig: {}, findings: [read] };
    if (read) {
      const { userConfig, errors } = parseUserConfig(plainValue(read));
      const file = { path, root: read, userConfig, findings: [] };
      return { ...file, findings: errors.map((error) => findingFor(file, error)) };
    }
    const isTop = place === host.home || host.files.stat(host.path.join(place, '.git'));
    if (isTop && isWithin(host, place, root)) break;
  }
  return { path: host.path.join(root, PROJECT_FILE_NAME), userConfig: {}, findings: [] };
}

/** The path as the project file would write it. */
export const pathInProject = (host: Host, file: ProjectFile, path: string): string =>
  relativePath(host, host.path.dirname(file.path), path);

/** Whether a path or glob in the project file names this file. */
export function namesFile(host: Host, file: ProjectFile, pattern: string, path: string): boolean {
  const written = pathInProject(host, file, path);
  return pattern === written || matcherOf(pattern)(written);
}

/** Whether an entry with no code hides all that is in the folder, as `test/**` does. */
export const ignoresFolder = (host: Host, file: ProjectFile, folder: string): boolean =>
  (file.userConfig.ignore ?? []).some(
    (entry) =>
      !entry.code && entry.file && namesFile(host, file, entry.file, host.path.join(folder, '*')),
  );
