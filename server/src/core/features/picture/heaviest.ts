import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { sentSpans } from '../../model/queries';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { clipTo, type Span } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import { counted, describeTokens, formatFigure } from '../figures';
import { sizeOfSpan } from '../sizes';
import type { Locate, Weight } from './shape';

const MAX_SECTIONS = 8;
const MAX_LABEL_LENGTH = 80;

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
  abbreviate(title.slice(0, 10 * MAX_LABEL_LENGTH).trim(), MAX_LABEL_LENGTH) || '(no title)';

/** The user's sections that send the most tokens. */
export function heaviestOf<Place>(prompt: ResolvedPrompt, locate: Locate<Place>): Weight<Place>[] {
  const { assembly } = prompt;
  return assembly.files
    .filter(({ role }) => role === 'instructions')
    .flatMap((file) => {
      const sent = sentSpans(assembly, file.path);
      return (sent.length > 0 ? sectionsOf(file) : [])
        .filter(({ span }) => clipTo(sent, span).length > 0)
        .map((section) => ({ ...section, file, size: sizeOfSpan(prompt, file, section.span) }));
    })
    .filter(({ size }) => size.sentTokens > 0)
    .sort((a, b) => b.size.sentTokens - a.size.sentTokens)
    .slice(0, MAX_SECTIONS)
    .map(({ title, span: { start }, file, size: { sentTokens, tokens, isCut } }) => {
      const label = labelOf(title);
      const whole = isCut ? ` of ${formatFigure(counted(prompt, tokens))}` : '';
      return {
        key: `${file.path}\n${label}`,
        label,
        description: `${label}, in ${file.title}: ${describeTokens(prompt, sentTokens)}${whole} sent`,
        place: locate({ path: file.path, span: { start, end: start } }),
        file: file.title,
        tokens: sentTokens,
        figure: formatFigure(counted(prompt, sentTokens)) + whole,
        isCut,
      };
    });
}
