import { encodingFault } from '../../base/files/encoding';
import { relativePath } from '../../base/files/paths';
import { redact } from '../../base/syntax/secrets';
import { listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { disabledFix, type Fix } from '../../model/fix';
import { deadPointersIn } from '../rules/dead-pointer';
import { simulate, whyNewlyCut } from './proof';
import { asAddress } from './links';

/** Points each dead pointer at the one file nearby that has its name. */
export function correctPointers(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  const { host, workspace, discovery } = prompt;
  const { path, source } = file;
  if (!source || encodingFault(source)) return [];
  const edits = deadPointersIn(prompt, { ...file, source }).flatMap(
    ({ span, isLink, namesakes }) => {
      const [meant, ...others] = namesakes;
      if (meant === undefined || others.length > 0 || meant === path) return [];
      // A link starts from its file, and the agent opens any other path from where it works.
      const text = isLink
        ? asAddress(relativePath(host, host.path.dirname(path), meant))
        : relativePath(host, discovery.pointerBase ?? workspace.folder, meant);
      const needsQuotes = /\s/.test(text) && !/[`"]/.test(source.text.charAt(span.start - 1));
      return { span, text: needsQuotes ? `\`${text}\`` : text };
    },
  );
  if (edits.length === 0) return [];
  const title = redact(
    `Point to ${listOf([...new Set(edits.map(({ text }) => text))], 3)} instead`,
  );
  const changes = [{ path, source, edits }];
  const fault = whyNewlyCut(simulate(prompt, changes));
  return [fault ? disabledFix(title, fault) : { title, changes }];
}
