import type { Subject } from '../../inspect';
import type { InputFile } from '../../model';
import { redact } from '../../secrets';
import { sentSpans } from '../../sent';
import { outlineOf } from '../../text/markdown';
import { clipTo, type Span } from '../../text/spans';
import { abbreviate, countOf, formatNumber } from '../../text/wording';
import { sizeOfSpan } from '../sizes';
import type { Locate, Weight } from './shape';

const MOST_SECTIONS = 8;
const LONGEST_LABEL = 80;

/** Subsections stand apart from their parent, or a file's title would always win. */
function sectionsOf({ source }: InputFile): { title: string; span: Span }[] {
  if (!source) return [];
  const { headings } = outlineOf(source);
  const opening = { title: headings.length > 0 ? '(opening text)' : '(whole file)', start: 0 };
  return [opening, ...headings].map(({ title, start }, index) => ({
    title,
    span: { start, end: headings[index]?.start ?? source.text.length },
  }));
}

const labelOf = (title: string): string =>
  abbreviate(redact(title.slice(0, 10 * LONGEST_LABEL)).trim(), LONGEST_LABEL) || '(no title)';

/** The user's sections that send the most tokens. */
export function heaviestOf<Place>(subject: Subject, locate: Locate<Place>): Weight<Place>[] {
  const { assembly } = subject;
  return assembly.files
    .filter(({ role }) => role === 'instructions')
    .flatMap((file) => {
      const sent = sentSpans(assembly, file.path);
      return (sent.length > 0 ? sectionsOf(file) : [])
        .filter(({ span }) => clipTo(sent, span).length > 0)
        .map((section) => ({ ...section, file, size: sizeOfSpan(subject, file, section.span) }));
    })
    .filter(({ size }) => size.sentTokens > 0)
    .sort((a, b) => b.size.sentTokens - a.size.sentTokens)
    .slice(0, MOST_SECTIONS)
    .map(({ title, span: { start }, file, size: { sentTokens, tokens, isCut } }) => {
      const label = labelOf(title);
      const whole = isCut ? ` of ${formatNumber(tokens)}` : '';
      return {
        key: `${file.path}\n${label}`,
        label,
        description: `${label}, in ${file.title}: ${countOf(sentTokens, 'tokens')}${whole} sent`,
        place: locate({ path: file.path, span: { start, end: start } }),
        file: file.title,
        tokens: sentTokens,
        figure: formatNumber(sentTokens) + whole,
        isCut,
      };
    });
}
