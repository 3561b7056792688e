import type { Finding } from '../../../model/finding';
import type { SourceText } from '../../../base/text/source';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { Assembly, InputFile } from '../../../model/assembly';
import { fileAt } from '../../../model/queries';
import { isBlank, linesOf } from '../../../base/text/lines';
import { outlineOf } from '../../../base/syntax/markdown/outline';
import { subtract, textAt } from '../../../base/text/spans';
import type { VariableUse } from '../prompts/template';
import { CLOCKS } from '../prompts/variables';

const MAX_FINDINGS = 100;
/** What may follow a clock on its line without being worth a finding. */
const MAX_REMAINDER_LENGTH = 120;

export type OwnTemplate = InputFile & { readonly source: SourceText };

/** The prompt files that the user wrote and that are sent, in prompt order. */
export const ownTemplates = (assembly: Assembly): OwnTemplate[] =>
  assembly.sections
    .map((section) => (section.kind === 'file' ? fileAt(assembly, section.path) : undefined))
    .filter((file): file is OwnTemplate => file?.role === 'instructions' && !!file.template);

export const clocksIn = ({ template }: InputFile): VariableUse[] =>
  template?.uses.filter(({ name }) => CLOCKS.has(name)) ?? [];

/** Where the last text ends that is neither a heading nor the few words beside a clock. */
function endOfSteadyText(file: OwnTemplate): number {
  const { source } = file;
  const clocks = clocksIn(file).map(({ span }) => {
    const line = linesOf(source).around(span);
    return { start: line.start, end: Math.min(line.end, span.end + MAX_REMAINDER_LENGTH) };
  });
  const headings = outlineOf(source).headings.map(({ start, bodyStart: end }) => ({ start, end }));
  const whole = { start: 0, end: source.text.length };
  const steady = subtract([whole], [...clocks, ...headings]);
  return steady.findLast((span) => !isBlank(textAt(source.text, span)))?.end ?? 0;
}

/** The clocks that steady text of the user's prompt files comes after. */
export function earlyClocks(assembly: Assembly): { file: OwnTemplate; use: VariableUse }[] {
  const files = ownTemplates(assembly);
  if (files.every((file) => clocksIn(file).length === 0)) return [];
  const ends = files.map(endOfSteadyText);
  const last = ends.findLastIndex((end) => end > 0);
  return files.slice(0, last + 1).flatMap((file, index) =>
    clocksIn(file)
      .filter(({ span }) => index < last || span.start < (ends[index] as number))
      .map((use) => ({ file, use })),
  );
}

const costOf = (name: string): string =>
  name === 'CURRENT_DATE'
    ? "No text after it is the same from one day to the next, although the preamble's date has that effect already."
    : 'No text after it can come from the cache of an earlier launch.';

export const earlyClockFindings = ({ assembly }: ResolvedPrompt): Finding[] =>
  earlyClocks(assembly)
    .slice(0, MAX_FINDINGS)
    .map(({ file, use: { name, span } }) => ({
      code: 'volatile-in-stable',
      severity: 'warning',
      path: file.path,
      span,
      message: `{{${name}}} comes early in the prompt, and changes ${CLOCKS.get(name)}. ${costOf(name)}`,
      match: name,
    }));
