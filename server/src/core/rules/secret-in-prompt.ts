import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { omitted } from '../input-file';
import { secretsIn } from '../secrets';
import { sha256 } from '../text/sha256';
import { contains, textAt } from '../text/spans';

/** A credential in text that is sent. The message names its kind, never its value. */
export function secretInPrompt({ assembly }: Subject): Finding[] {
  return assembly.files.flatMap((file) => {
    const { source, path, status } = file;
    if (!source || file.role === 'builtin' || (status !== 'whole' && status !== 'truncated'))
      return [];
    const secrets = secretsIn(source);
    const unsent =
      secrets.length > 0 ? omitted(file, 'limit', 'filtered', 'on-demand', 'markup') : [];
    return secrets
      .filter(({ span }) => !unsent.some((each) => contains(each, span)))
      .map(({ span, kind }): Finding => ({
        code: 'secret-in-prompt',
        severity: 'warning',
        path,
        span,
        message: `This looks like ${kind}, and it is sent to the model's provider with every request. Keep it in the environment or a secret store, and replace it if it is real.`,
        // Short enough to say nothing useful about the value.
        match: `${kind} ${sha256(textAt(source.text, span), 4)}`,
      }));
  });
}
