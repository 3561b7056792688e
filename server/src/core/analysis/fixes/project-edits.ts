import { ignoredBy } from '../../base/files/git-visibility';
import { OTHERS_READ } from '../../base/files/host';
import { gitRootOf, isWithin, realPathOf } from '../../base/files/paths';
import { redact } from '../../base/syntax/secrets';
import type { UserConfig } from '../../config/user-config';
import { readText } from '../../base/files/read-text';
import type { Finding } from '../../model/finding';
import { areKin, type ResolvedPrompt } from '../../contract/harness';
import { pathInProject, PROJECT_FILE_NAME } from '../../config/project-file';
import { jsonFileOf, nodeAt } from '../../base/syntax/json';
import { isBlank } from '../../base/text/lines';
import { disabledFix, insertion, type FileEdit, type Fix } from '../../model/fix';
import { inline, prepend, setKeys } from './json-edits';

export const IGNORE = 'Ignore this finding';
export const BROKEN_PROJECT_FILE = `Correct ${PROJECT_FILE_NAME} first.`;

/**
 * Writes choices to the project file, making it if need be. Options and ignore entries join those
 * that are there. `undefined` when the file is too broken to edit.
 */
export function saveUserConfig(
  { host, project, harness }: ResolvedPrompt,
  userConfig: UserConfig,
): FileEdit | undefined {
  const { path, root } = project;
  const source = readText(host, path);
  if (source && 'error' in source) return undefined;
  if (!source || isBlank(source.text)) {
    const text = jsonFileOf(userConfig);
    return { path, source, edits: [insertion(source?.text.length ?? 0, text)] };
  }
  const { options, ignore } = userConfig;
  const [oldOptions, oldIgnore] = [nodeAt(root, 'options'), nodeAt(root, 'ignore')];
  const isMisshapen =
    Boolean(options && oldOptions && !oldOptions.members) ||
    Boolean(ignore && oldIgnore && !oldIgnore.items);
  if (!root?.members || isMisshapen) return undefined;
  const edits = setKeys(source, root, userConfig, (key, present) => {
    if (key === 'options') {
      // Those under a harness's id join the ones that it has.
      return setKeys(source, present, options ?? {}, (name, inner) =>
        inner.members && !(name in harness.options)
          ? setKeys(source, inner, options?.[name] as Record<string, unknown>)
          : undefined,
      );
    }
    return key === 'ignore' ? [prepend(source, present, ignore?.map(inline) ?? [])] : undefined;
  });
  return { path, source, edits };
}

/** They go beside those that the harness has in the file, and under its id unless it comes first. */
export function setOptions(
  prompt: ResolvedPrompt,
  options: UserConfig['options'],
): FileEdit | undefined {
  const { harness, reader, project } = prompt;
  const isFlat = reader.harnesses[0] === harness && !nodeAt(project.root, 'options', harness.id);
  return saveUserConfig(prompt, { options: isFlat ? options : { [harness.id]: options } });
}

/** The value of `harness` that names this one so, and leaves nobody out who is checked now. */
export function harnessListWith(
  { harness, reader, project }: ResolvedPrompt,
  entry: string,
  leads = false,
): UserConfig['harness'] {
  const isOwn = (each: string): boolean => each.split('@')[0]?.toLowerCase() === harness.id;
  const used = reader.harnesses.filter((each) => each === harness || !areKin(each, harness));
  const present = [project.userConfig.harness ?? used.map(({ id }) => id)].flat();
  const others = present.filter((each) => !isOwn(each));
  const own = present.findIndex(isOwn);
  const place = own < 0 ? others.length : own;
  const list = others.toSpliced(leads ? 0 : place, 0, entry);
  return list.length > 1 ? list : entry;
}

function projectFix(prompt: ResolvedPrompt, action: string, userConfig: UserConfig): Fix {
  const title = `${action} (in ${PROJECT_FILE_NAME})`;
  const change = saveUserConfig(prompt, userConfig);
  return change ? { title, changes: [change] } : disabledFix(title, BROKEN_PROJECT_FILE);
}

/** A finding's `match` can be a piece of its file, and the project file is for the whole team. */
function mayQuote({ host, project }: ResolvedPrompt, path: string): boolean {
  const folder = host.path.dirname(project.path);
  const top = realPathOf(host, gitRootOf(host, folder) ?? folder);
  const mode = host.files.stat(path)?.access?.mode ?? OTHERS_READ;
  const real = realPathOf(host, path);
  const isShared = isWithin(host, top, real) || !/\.md$/i.test(path);
  return (mode & OTHERS_READ) > 0 && isShared && !ignoredBy(host, top, real);
}

/** For findings that the user sees as one. */
export function ignoreFindings(prompt: ResolvedPrompt, findings: readonly Finding[]): Fix {
  const entries = new Map(
    findings.map(({ code, path, match }) => {
      const file = pathInProject(prompt.host, prompt.project, path);
      const entry = {
        code,
        file,
        match: match && mayQuote(prompt, path) ? redact(match) : undefined,
      };
      return [inline(entry), entry];
    }),
  );
  const scope = entries.size > 1 ? `, for all ${entries.size} files` : '';
  return projectFix(prompt, IGNORE + scope, { ignore: [...entries.values()] });
}

export function pinRelease(prompt: ResolvedPrompt, version: string): Fix {
  const { id, name } = prompt.harness;
  return projectFix(prompt, `Pin ${name} ${version}`, {
    harness: harnessListWith(prompt, `${id}@${version}`),
  });
}
