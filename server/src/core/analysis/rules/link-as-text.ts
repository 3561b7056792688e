// Where links are off, as they usually are on Windows, git checks one out as a file that holds its path.
import { isSamePlace, mayFollow } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import { redact } from '../../base/syntax/secrets';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { sentInstructions } from '../../model/queries';
import { firstLine } from './describe';
import { isSkill } from './skills';

export const LINK_AS_TEXT = 'link as text';
const MAX_PATH_LENGTH = 1024;

interface TextLink {
  readonly file: InputFile;
  readonly written: string;
  readonly target: string;
}

export const textLinksIn = memoize(({ host, assembly }: ResolvedPrompt): TextLink[] =>
  assembly.files.flatMap((file) => {
    const { path, source, status, role, exclusion } = file;
    if (!source || source.text.length > MAX_PATH_LENGTH || role === 'builtin') return [];
    const matters = status === 'whole' || (exclusion?.isFault && isSkill(host, file));
    const written = source.text.trim();
    if (!matters || !/^[^\0\r\n]+$/.test(written) || host.path.isAbsolute(written)) return [];
    const target = host.path.resolve(host.path.dirname(path), written);
    const isFile = mayFollow(host, path, target) && host.files.stat(target)?.kind === 'file';
    return isFile && !isSamePlace(host, path, target) ? { file, written, target } : [];
  }),
);

export const linkAsText = (prompt: ResolvedPrompt): Finding[] =>
  textLinksIn(prompt).map(({ file, written, target }) => {
    const arrives = sentInstructions(prompt.assembly).some(({ path }) => path === target);
    const loss =
      file.status !== 'whole'
        ? 'the skill is not loaded'
        : `the model gets only a file name${arrives ? ' from it' : ", and not that file's text"}`;
    return {
      code: 'broken-import',
      severity: arrives ? 'information' : 'warning',
      path: file.path,
      span: firstLine(file),
      message: `${file.title} holds nothing but the path ${redact(written)}, so ${loss}. Git writes a symbolic link that way where links are off: run "git config core.symlinks true" and check the file out again.`,
      match: LINK_AS_TEXT,
    };
  });
