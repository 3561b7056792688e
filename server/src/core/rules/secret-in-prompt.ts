import type { Finding } from '../finding';
import type { SourceText } from '../host';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import { secretsIn } from '../secrets';
import { sha256 } from '../text/sha256';
import { clipTo, contains, textAt } from '../text/spans';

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
    message: `This looks like ${kind}, and it is sent to the model's provider with every request. ${advice}, and replace it if it is real.`,
    // Short enough to say nothing useful about the value.
    match: `${kind} ${sha256(textAt(source.text, span), 4)}`,
  }));

/** For a harness that points no closer than at the option whose text holds the credential. */
export const secretsInOptions = ({ assembly }: Subject): Finding[] =>
  assembly.sections.flatMap((section) => {
    if (section.kind !== 'text' || !section.origin) return [];
    const { path, span } = section.origin;
    return secretFindings(path, { text: section.text, isUtf8: true }).map((each) => ({
      ...each,
      span,
    }));
  });

/** A credential in a file's text that is sent. */
export function secretInPrompt({ assembly }: Subject): Finding[] {
  return assembly.files.flatMap((file) => {
    const { source, path, status, role } = file;
    if (!source || role === 'builtin' || (status !== 'whole' && status !== 'truncated')) return [];
    const found = secretFindings(path, source);
    const unsent =
      found.length > 0 ? omitted(file, 'limit', 'filtered', 'on-demand', 'markup') : [];
    return found.filter(({ span }) => !clipTo(unsent, span).some((each) => contains(each, span)));
  });
}
