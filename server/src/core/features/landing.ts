// Where in a request a file's text lands.
import type { Subject } from '../inspect';
import type { Assembly, InputFile, Section } from '../model';
import { sharesOf } from '../sent';
import { listOf } from '../text/wording';

export const messageOf = ({ message }: Section): string => message ?? 'system prompt';

/** False where everything is in the system prompt, so that there is nothing to say. */
export const hasMessages = ({ sections }: Assembly): boolean =>
  sections.some(({ message }) => message !== undefined);

export const messagesOf = ({ assembly }: Subject, { path }: InputFile): string[] => [
  ...new Set(sharesOf(assembly, path).map(({ section }) => messageOf(section))),
];

/** Which message it is in, and what varies ahead of it, as sentences. */
export function describeLanding(subject: Subject, file: InputFile): string | undefined {
  const { assembly } = subject;
  const [first] = sharesOf(assembly, file.path);
  if (!first || !hasMessages(assembly)) return undefined;
  const varying = assembly.sections
    .slice(0, assembly.sections.indexOf(first.section))
    .flatMap((each) =>
      each.kind === 'builtin' && each.zone === 'volatile' && each.note
        ? `${each.title} (${each.note})`
        : [],
    );
  const ahead =
    varying.length > 0
      ? `Ahead of it: ${listOf(varying)}.`
      : 'Nothing ahead of it varies between conversations in this folder.';
  return `It lands in the ${listOf(messagesOf(subject, file))}. ${ahead}`;
}
