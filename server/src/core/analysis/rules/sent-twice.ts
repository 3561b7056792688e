import { isSamePlace } from '../../base/files/paths';
import { totalLength, type Location } from '../../base/text/spans';
import { countOf, listOf } from '../../base/text/wording';
import { isAssumed, type Harness, type ResolvedPrompt } from '../../contract/harness';
import type { Finding, Severity } from '../../model/finding';
import { contributionsOf, fileAt, sentInstructions } from '../../model/queries';
import { firstLine } from './describe';
import { copiedTexts, repeatedFiles, type CopiedText, type RepeatedFile } from './repeats';
import { isOutsideProject } from './severity';

/** Less than this is not worth failing a build for. */
const MIN_WARNED = 1000;

/** Such as a CLAUDE.md that imports or copies AGENTS.md, which Claude Code would otherwise not get. */
function isForAnother({ host, harness, reader }: ResolvedPrompt, path: string): boolean {
  const owns = ({ signs }: Harness): boolean => signs?.includes(host.path.basename(path)) === true;
  return !owns(harness) && reader.harnesses.some(owns);
}

/** `paths` are the files that would have to change. */
function severityOf(prompt: ResolvedPrompt, size: number, paths: readonly string[]): Severity {
  const isFixable =
    paths.length > 0 &&
    !paths.some((path) => isOutsideProject(prompt, path) || isForAnother(prompt, path));
  return isFixable && size >= MIN_WARNED && !isAssumed(prompt.workspace)
    ? 'warning'
    : 'information';
}

/** The last import of the file, which is the one to take out. */
const lastImportOf = ({ assembly }: ResolvedPrompt, imported: string): Location | undefined =>
  sentInstructions(assembly)
    .flatMap(({ path, links = [] }) =>
      links.flatMap(({ span, target }) => (target === imported ? { path, span } : [])),
    )
    .at(-1);

function ofFile(prompt: ResolvedPrompt, { file, through, size }: RepeatedFile): Finding {
  const { assembly, harness } = prompt;
  const importers = through.filter((path) => path !== file.path);
  const [first, second] = through.map((path) =>
    path === file.path
      ? 'as a file of its own'
      : `through an import in ${fileAt(assembly, path)?.title}`,
  );
  const messages = contributionsOf(assembly, file.path).map(
    ({ section }) => section.message ?? 'system prompt',
  );
  const ways =
    first !== second
      ? `${first} and ${second}`
      : importers.length > 0
        ? `both ${first}`
        : new Set(messages).size > 1
          ? `in the ${listOf([...new Set(messages)])}`
          : "as it is in two of the places that are searched, such as the user's folder and the project's";
  const link = importers.length > 0 ? lastImportOf(prompt, file.path) : undefined;
  return {
    code: 'sent-twice',
    severity: severityOf(prompt, size, link ? [link.path, ...through] : []),
    ...(link ?? { path: file.path, span: firstLine(file) }),
    message: `${harness.name} sends ${countOf(size, 'characters')} of ${file.title} twice: ${ways}.`,
    match: file.title,
  };
}

function ofCopy(prompt: ResolvedPrompt, { original, copy, spans, isWhole }: CopiedText): Finding {
  const size = totalLength(spans);
  const isLinked = isSamePlace(prompt.host, original.path, copy.path);
  // A link, or a shared section, is often there for another harness or folder.
  const toChange = isWhole && !isLinked ? [original.path, copy.path] : [];
  const relation = isLinked
    ? 'which is the same file'
    : isWhole
      ? 'which is a copy'
      : 'which has the same lines';
  return {
    code: 'sent-twice',
    severity: severityOf(prompt, size, toChange),
    path: copy.path,
    span: isWhole ? firstLine(copy) : (spans[0] ?? firstLine(copy)),
    message: `${prompt.harness.name} sends ${countOf(size, 'characters')} twice: in ${original.title} and in ${copy.title}, ${relation}.`,
    match: original.title,
    related: [
      { path: original.path, span: firstLine(original), message: 'The same text is in this file.' },
    ],
  };
}

/** Text that takes its room in the prompt twice. */
export const sentTwice = (prompt: ResolvedPrompt): Finding[] => [
  ...repeatedFiles(prompt).map((each) => ofFile(prompt, each)),
  ...copiedTexts(prompt).map((each) => ofCopy(prompt, each)),
];
