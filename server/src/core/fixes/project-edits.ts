import type { Choices } from '../choices';
import { readText } from '../files/read-text';
import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { pathInProject, PROJECT_FILE_NAME } from '../project-file';
import { nodeAt } from '../text/json';
import { isBlank } from '../text/lines';
import { disabledFix, insertion, type FileEdit, type Fix } from './fix';
import { inline, prepend, setKeys } from './json-edits';

export const BROKEN_PROJECT_FILE = `Correct ${PROJECT_FILE_NAME} first.`;

/**
 * Writes choices to the project file, making it if need be. Options and ignore entries join those
 * that are there. `undefined` when the file is too broken to edit.
 */
export function saveChoices({ host, project }: Subject, choices: Choices): FileEdit | undefined {
  const { path, root } = project;
  const source = readText(host, path);
  if (source && 'error' in source) return undefined;
  if (!source || isBlank(source.text)) {
    const text = `${JSON.stringify(choices, undefined, 2)}\n`;
    return { path, source, edits: [insertion(source?.text.length ?? 0, text)] };
  }
  const { options, ignore } = choices;
  const [oldOptions, oldIgnore] = [nodeAt(root, 'options'), nodeAt(root, 'ignore')];
  const isMisshapen =
    Boolean(options && oldOptions && !oldOptions.members) ||
    Boolean(ignore && oldIgnore && !oldIgnore.items);
  if (!root?.members || isMisshapen) return undefined;
  const edits = setKeys(source, root, choices, (key, present) => {
    if (key === 'options') return setKeys(source, present, options ?? {});
    return key === 'ignore' ? [prepend(source, present, ignore?.map(inline) ?? [])] : undefined;
  });
  return { path, source, edits };
}

export const setOptions = (subject: Subject, options: Choices['options']): FileEdit | undefined =>
  saveChoices(subject, { options });

function projectFix(subject: Subject, action: string, choices: Choices): Fix {
  const title = `${action} (in ${PROJECT_FILE_NAME})`;
  const change = saveChoices(subject, choices);
  return change ? { title, changes: [change] } : disabledFix(title, BROKEN_PROJECT_FILE);
}

export function ignoreFinding(subject: Subject, { code, path, match }: Finding): Fix {
  const file = pathInProject(subject.host, subject.project, path);
  return projectFix(subject, 'Ignore this finding', { ignore: [{ code, file, match }] });
}

export function pinRelease(subject: Subject, version: string): Fix {
  const { id, name } = subject.harness;
  return projectFix(subject, `Pin ${name} ${version}`, { harness: `${id}@${version}` });
}
