// Faults of front matter that leave a skill listed, with less than its author wrote.
import { COMMENT_IN_VALUE } from '../analysis/rules/skills';
import type { Span } from '../base/text/spans';
import { invalidConfig, type Finding } from '../model/finding';
import type { Listable } from './skills-list';

const COMMENT = /([ \t]+)(#[^\r\n]*)/y;

/** A remark stands apart, follows a finished sentence or speaks to a tool; "#12" is the text going on. */
const isRemark = (before: string, gap: string, comment: string): boolean =>
  /^#\s*(?:$|yamllint|noqa|nosec|pragma|cspell|codespell|todo\b|fixme\b)/i.test(comment) ||
  (/^#\s/.test(comment) && (gap.length > 1 || /[.!?。]/.test(before)));

/** For an unquoted value, written at `span`, that YAML ends at a ` #`. Its fix comes with it. */
export function commentCut(
  harnessName: string,
  { path, source: { text } }: Listable,
  span: Span,
  key = 'description',
): Finding[] {
  COMMENT.lastIndex = span.end;
  const [, gap = '', comment] = COMMENT.exec(text) ?? [];
  if (!comment || /["'|>[{]/.test(text.charAt(span.start))) return [];
  if (isRemark(text.charAt(span.end - 1), gap, comment)) return [];
  const start = span.end + gap.length;
  const lost = { start, end: start + comment.trimEnd().length };
  const message = `The rest of this ${key} never reaches the model: ${harnessName} takes " #" for the start of a comment. Put the ${key} in quotes.`;
  return [
    {
      ...invalidConfig({ path, span: lost }, message),
      severity: 'warning',
      faded: [lost],
      unit: { start: span.start, end: lost.end },
      match: COMMENT_IN_VALUE,
    },
  ];
}
