import { parseChoices, without, type Choices } from './choices';
import { matcherOf } from './files/matches';
import { ancestors, isWithin, relativePath } from './files/paths';
import { readJson } from './files/read-json';
import { invalidConfig, type Finding } from './finding';
import type { ChoiceError } from './harness';
import type { Host } from './host';
import { plainValue, type JsonNode } from './text/json';
import { FILE_START } from './text/spans';

export const PROJECT_FILE_NAME = '.prompt-inspector.json';

export interface ProjectFile {
  /** Where it is, or where it would be made. */
  readonly path: string;
  /** Absent when the file is, or when it cannot be parsed. */
  readonly root?: JsonNode;
  readonly choices: Choices;
  readonly findings: readonly Finding[];
}

function findingFor({ path, root }: ProjectFile, { keys, message }: ChoiceError): Finding {
  const node = keys.reduce(
    (parent, key) => parent?.members?.get(key) ?? parent?.items?.[Number(key)] ?? parent,
    root,
  );
  return invalidConfig(node ?? { path, span: FILE_START }, message);
}

/** The file with that choice set aside and reported, so that the others still apply. */
export const rejectChoice = (file: ProjectFile, error: ChoiceError): ProjectFile => ({
  ...file,
  choices: without(file.choices, error.keys),
  findings: [...file.findings, findingFor(file, error)],
});

/** The nearest one at or above `folder`. With none, it would be made in `root`. */
export function readProjectFile(host: Host, folder: string, root: string): ProjectFile {
  const start = isWithin(host, root, folder) ? folder : root;
  for (const place of ancestors(host, start)) {
    const path = host.path.join(place, PROJECT_FILE_NAME);
    const read = readJson(host, path);
    if (read && 'code' in read) return { path, choices: {}, findings: [read] };
    if (read) {
      const { choices, errors } = parseChoices(plainValue(read));
      const file = { path, root: read, choices, findings: [] };
      return { ...file, findings: errors.map((error) => findingFor(file, error)) };
    }
    const isTop = place === host.home || host.files.stat(host.path.join(place, '.git'));
    if (isTop && isWithin(host, place, root)) break;
  }
  return { path: host.path.join(root, PROJECT_FILE_NAME), choices: {}, findings: [] };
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
  (file.choices.ignore ?? []).some(
    (entry) =>
      !entry.code && entry.file && namesFile(host, file, entry.file, host.path.join(folder, '*')),
  );
