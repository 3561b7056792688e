// Where in a request a file's text lands.
import type { Subject } from '../inspect';
import type { Assembly, InputFile, Section } from '../model';
import { sharesOf } from '../sent';
import { remember } from '../text/remember';
import { listOf } from '../text/wording';

export const messageOf = ({ message }: Section): string => message ?? 'system prompt';

/** False where everything is in the system prompt, so that there is nothing to say. */
export const hasMessages = remember(({ sections }: Assembly): boolean =>
  sections.some(({ message }) => message !== undefined),
);

export const messagesOf = ({ assembly }: Subject, { path }: InputFile): string[] => [
  ...new Set(sharesOf(assembly, path).map(({ section }) => messageOf(section))),
];

const varyingAhead = remember(({ sections }: Assembly) => {
  const ahead = new Map<Section, readonly string[]>();
  let soFar: readonly string[] = [];
  for (const section of sections) {
    ahead.set(section, soFar);
    if (section.kind === 'builtin' && section.zone === 'volatile' && section.note) {
      soFar = [...soFar, `${section.title} (${section.note})`];
    }
  }
  return ahead;
});

/** Which message it is in, and what varies ahead of it, as sentences. */
export function describeLanding(subject: Subject, file: InputFile): string | undefined {
  const { assembly } = subject;
  const [first] = sharesOf(assembly, file.path);
  if (!first || !hasMessages(assembly)) return undefined;
  const varying = varyingAhead(assembly).get(first.section) ?? [];
  const ahead =
    varying.length > 0
      ? `Ahead of it: ${listOf(varying)}.`
      : 'Nothing ahead of it varies between conversations in this folder.';
  return `It lands in the ${listOf(messagesOf(subject, file))}. ${ahead}`;
}
