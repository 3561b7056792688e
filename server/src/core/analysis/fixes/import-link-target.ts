import { redact } from '../../base/syntax/secrets';
import { trimSpan } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import { withTradeOff, type Fix } from '../../model/fix';
import { fileAt, sentSpans } from '../../model/queries';
import { textLinksIn } from '../rules/link-as-text';
import { assemblyAfter, simulate, whatIsCut, whyNewlyCut } from './proof';

/** Git goes on taking the file for a link, and would commit the import as that link's target. */
const GIT_STEP = 'then "git rm --cached" it and add it again, or git keeps it as a link';

/** For a link that git wrote as text. Nothing where the harness has no imports. */
export function importLinkTarget(prompt: ResolvedPrompt, { path }: Finding): Fix[] {
  const link = textLinksIn(prompt).find(({ file }) => file.path === path);
  const source = link?.file.source;
  if (!source || sentSpans(prompt.assembly, link.target).length > 0) return [];
  const span = trimSpan(source.text, { start: 0, end: source.text.length });
  const written = link.written.replaceAll('\\', '/');
  for (const text of new Set([
    `@${written}`,
    `@./${written}`,
    `@${written.replaceAll(' ', '\\ ')}`,
  ])) {
    const simulation = simulate(prompt, [{ path, source, edits: [{ span, text }] }]);
    const after = assemblyAfter(simulation);
    if (sentSpans(after, link.target).length === 0 || whyNewlyCut(simulation)) continue;
    const fix = { title: redact(`Import it with ${text}`), changes: simulation.changes };
    const prices = [whatIsCut(fileAt(after, link.target)), GIT_STEP];
    return [withTradeOff(fix, prices.filter(Boolean).join('; '))];
  }
  return [];
}
