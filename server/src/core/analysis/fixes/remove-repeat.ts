import { encodingFault } from '../../base/files/encoding';
import { isSamePlace } from '../../base/files/paths';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { isBlank, linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { contains, merge, textAt, type Span } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import { disabledFix, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { copiedTexts } from '../rules/repeats';
import { sentTwice } from '../rules/sent-twice';
import { assemblyAfter, simulate } from './proof';

/** The blocks that the original has too, with the blank lines after them. A heading stays with what stays. */
function repeatedBlocks(copy: SourceText, original: SourceText): Span[] {
  const wordsOf = ({ text }: SourceText, span: Span): string =>
    textAt(text, span).replace(/\s+/g, ' ').trim();
  const known = new Set(outlineOf(original).blocks.map((block) => wordsOf(original, block)));
  const { blocks, headings } = outlineOf(copy);
  const own = blocks.filter((block) => !known.has(wordsOf(copy, block)));
  const needed = new Set(
    headings
      .filter((section) => own.some((block) => contains(section, block)))
      .map(({ start }) => start),
  );
  return merge(
    blocks.flatMap((block, index) => {
      const next = blocks[index + 1];
      if (block.kind === 'front-matter' || needed.has(block.start) || own.includes(block))
        return [];
      // The blank line after a list's last item parts the rest of the list from what follows.
      const endsList = block.kind === 'item' && next?.kind !== 'item';
      return { start: block.start, end: endsList ? block.end : (next?.start ?? copy.text.length) };
    }),
  );
}

/** Takes out the second import of a file, or the text that another sent file has. */
export function removeRepeat(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  const { path, span, match } = finding;
  const file = fileAt(prompt.assembly, path);
  const source = file?.source;
  if (!source || encodingFault(source)) return [];

  const line = linesOf(source).around(span);
  const written = textAt(source.text, span);
  const isImport =
    file.links?.some((link) => link.span.start === span.start) && written.startsWith('@');
  const { original } =
    copiedTexts(prompt).find((each) => each.copy === file && each.original.title === match) ?? {};
  if (original && isSamePlace(prompt.host, original.path, path)) return [];
  const isAlone = isImport && isBlank(textAt(source.text, line).replace(written, ''));
  const spans = original ? repeatedBlocks(source, original.source) : isAlone ? [line] : [];
  if (spans.length === 0) return [];

  const title = original
    ? `Remove the text that ${original.title} has too`
    : `Remove this import of ${match}`;
  const changes = [{ path, source, edits: spans.map((each) => ({ span: each, text: '' })) }];
  const simulation = simulate(prompt, changes);
  const isLeft = sentTwice({ ...prompt, assembly: assemblyAfter(simulation) }).some(
    (each) => each.path === path && each.match === match,
  );
  return [isLeft ? disabledFix(title, 'Text would still be sent twice.') : { title, changes }];
}
