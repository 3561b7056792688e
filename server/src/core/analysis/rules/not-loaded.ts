import type { Finding } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import { isBlank } from '../../base/text/lines';
import { textAt } from '../../base/text/spans';
import { encodingFault } from '../../base/files/encoding';
import { displayPath } from '../../base/files/paths';
import type { Exclusion, InputFile } from '../../model/assembly';
import { textLinksIn } from './link-as-text';
import { fileThatPointsTo } from './pointers';
import { isSkill, lacksDescription } from './skills';
import { firstLine } from './describe';

/** The sent file that has the agent open this one, if that is as good as loading it. */
function openedThrough(prompt: ResolvedPrompt, file: InputFile): string | undefined {
  const { host } = prompt;
  const { path, source, exclusion } = file;
  const isWrongCase =
    exclusion?.properName?.toLowerCase() === host.path.basename(path).toLowerCase();
  if (!source || isWrongCase || isSkill(host, file) || encodingFault(source)) return undefined;
  return fileThatPointsTo(prompt, path);
}

function findingFor(prompt: ResolvedPrompt, file: InputFile, exclusion: Exclusion): Finding {
  const { host, workspace, startedIn } = prompt;
  const { path, title, source } = file;
  const span = exclusion.span?.end ? exclusion.span : firstLine(file);
  const opener = openedThrough(prompt, file);
  const needsKeys = source && isSkill(host, file) && lacksDescription(source);
  const advice = (them: string): string =>
    opener
      ? ` ${displayPath(host, workspace.folder, opener)} tells the agent to open ${them}, so that is left to the model.`
      : needsKeys
        ? ' A skill starts with front matter that has a "name" and a "description".'
        : '';
  const describe = (titles: string): string =>
    `${titles} are not loaded: ${exclusion.reason}.${advice('them')}`;
  const key = opener ? `${exclusion.cause ?? exclusion.reason} ${opener}` : exclusion.cause;
  // On the way down to a subfolder, docs/agents.md may well be just a page.
  const mayBeMeant =
    exclusion.mayBeMeant ??
    (startedIn && exclusion.properName && host.path.dirname(path) !== workspace.folder);
  return {
    code: 'not-loaded',
    severity: mayBeMeant || opener ? 'information' : 'warning',
    path,
    span,
    message: `${title} is not loaded: ${exclusion.reason}.${advice('it')}`,
    cause: key === undefined ? undefined : { key, item: { path, span, title }, describe },
  };
}

/** A file that the user probably thinks is sent. Text that the harness filters out is only faded. */
export function notLoaded(prompt: ResolvedPrompt): Finding[] {
  return prompt.assembly.files.flatMap((file): Finding[] => {
    const { path, exclusion, source } = file;
    if (exclusion?.isFault) {
      // The link is the cause then, and has a finding of its own.
      const isLinked = textLinksIn(prompt).some(
        (link) => link.file === file || link.target === path,
      );
      return isLinked ? [] : [findingFor(prompt, file, exclusion)];
    }
    return file.omissions.flatMap(({ span, detail }): Finding[] =>
      detail && source && !isBlank(textAt(source.text, span))
        ? [
            {
              code: 'not-loaded',
              severity: 'hint',
              path,
              span,
              faded: [span],
              message: detail,
              match: 'filtered',
            },
          ]
        : [],
    );
  });
}
