import { outlineOf, type Block } from '../../base/syntax/markdown/outline';
import { redact } from '../../base/syntax/secrets';
import { contains, textAt } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';

/** It is sent with every request. */
const MAX_LENGTH = 300;
const LABEL =
  '(?:description|beschreibung|descripción|descrição|описание|(?:技能|功能)?(?:描述|[说說]明|简介)|説明|概要|설명)';
const DESCRIPTION_TITLE = new RegExp(`^\\P{L}*${LABEL}\\P{L}*$`, 'iu');
const DESCRIPTION_LINE = new RegExp(`^[-*_> ]*${LABEL}[*_ ]*[:：][*_ ]*(\\S.*)`, 'im');

const plain = (markdown: string): string =>
  markdown
    .slice(0, 10 * MAX_LENGTH)
    .replace(/<!--[^]*?-->|!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/^[ \t]*(?:>|[-*+] |\d+[.)] )|\*\*|`/gm, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** From a "Description" section or line, else the first paragraph, else the heading. Never a credential. */
export function describeSkill(body: string): string | undefined {
  const { blocks, headings } = outlineOf({ text: body, isUtf8: true });
  const textsOf = (some: readonly Block[], ...kinds: Block['kind'][]): string[] =>
    some.filter(({ kind }) => kinds.includes(kind)).map((block) => textAt(body, block));
  const section = headings.find(({ title }) => DESCRIPTION_TITLE.test(title));
  const inSection = blocks.filter((block) => section && contains(section, block));
  const candidates = [
    ...textsOf(inSection, 'paragraph', 'quote', 'item'),
    ...textsOf(blocks, 'paragraph', 'item').flatMap(
      (text) => DESCRIPTION_LINE.exec(text)?.[1] ?? [],
    ),
    // A line such as "Run this:" only introduces what follows.
    ...textsOf(blocks, 'paragraph', 'quote').filter((text) => !/[:：][*\s]*$/.test(text)),
    ...headings.slice(0, 1).map(({ title }) => title.replace(/^skill\s*[:：]\s*/i, '')),
  ];
  const chosen = candidates.find(
    (text) =>
      /\p{L}/u.test(plain(text)) && [text, plain(text)].every((each) => redact(each) === each),
  );
  return chosen && abbreviate(plain(chosen), MAX_LENGTH);
}
