import { memoize } from '../../base/memoize';
import type { Assembly, InputFile } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import type { Finding } from '../../model/finding';
import type { SourceText } from '../../base/text/source';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import { secretsIn } from '../../base/syntax/secrets';
import { sha256 } from '../../base/text/sha256';
import { clipTo, contains, textAt } from '../../base/text/spans';

/** The message names a credential's kind, never its value. */
export const secretFindings = (
  path: string,
  source: SourceText,
  advice = 'Keep it in the environment or a secret store',
): Finding[] =>
  secretsIn(source).map(({ span, kind }) => ({
    code: 'secret-in-prompt',
    severity: 'warning',
    path,
    span,
    message: `This looks like ${kind}, and it is sent to the model's provider. ${advice}, and replace it if it is real.`,
    // Short enough to say nothing useful about the value.
    match: `${kind} ${sha256(textAt(source.text, span), 4)}`,
  }));

/** For a harness that points no closer than at the option whose text holds the credential. */
export const secretsInOptions = ({ assembly }: ResolvedPrompt): Finding[] =>
  assembly.sections.flatMap((section) => {
    if (section.kind !== 'text' || !section.origin) return [];
    const { path, span } = section.origin;
    return secretFindings(path, { text: section.text, isUtf8: true }).map((each) => ({
      ...each,
      span,
    }));
  });

function secretsSentOf(file: InputFile): Finding[] {
  const { source, path, status, role } = file;
  if (!source || role === 'builtin' || (status !== 'whole' && status !== 'truncated')) return [];
  const found = secretFindings(path, source);
  const unsent = found.length > 0 ? omitted(file, 'limit', 'filtered', 'on-demand', 'markup') : [];
  return found.filter(({ span }) => !clipTo(unsent, span).some((each) => contains(each, span)));
}

const isSentLater = ({ role, isScoped, exclusion }: InputFile): boolean =>
  role === 'listed' ? !!isScoped : role === 'instructions' && !!exclusion?.isDeferred;

/** A credential in a file's text that is sent, at the start or once the file is needed. */
export const secretInPrompt = ({ assembly: { files } }: ResolvedPrompt): Finding[] =>
  files.flatMap((file) =>
    file.source && isSentLater(file) ? secretFindings(file.path, file.source) : secretsSentOf(file),
  );

/** The values of all the credentials in a prompt, for telling whether a fix adds one. */
export const sentSecrets = memoize((assembly: Assembly): ReadonlySet<string> => {
  const inFiles = assembly.files.flatMap(secretsSentOf).map(({ path, span }) => {
    const text = fileAt(assembly, path)?.source?.text ?? '';
    // Every private key has the same first line.
    return text.slice(span.start, text.startsWith('-----', span.start) ? span.end + 100 : span.end);
  });
  const inOptions = assembly.sections.flatMap((section) =>
    section.kind === 'text' && section.origin
      ? secretsIn({ text: section.text, isUtf8: true }).map(({ span }) =>
          textAt(section.text, span),
        )
      : [],
  );
  return new Set([...inFiles, ...inOptions].map((value) => value.replace(/\s+/g, '').slice(0, 80)));
});
