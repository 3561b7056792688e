// Where in a request a file's text lands.
import type { ResolvedPrompt } from '../contract/harness';
import type { Assembly, InputFile, Section } from '../model/assembly';
import { contributionsOf } from '../model/queries';
import { memoize } from '../base/memoize';
import { listOf } from '../base/text/wording';

export const messageOf = ({ message }: Section): string => message ?? 'system prompt';

/** False where everything is in the system prompt, so that there is nothing to say. */
export const hasMessages = memoize(({ sections }: Assembly): boolean =>
  sections.some(({ message }) => message !== undefined),
);

export const messagesOf = ({ assembly }: ResolvedPrompt, { path }: InputFile): string[] => [
  ...new Set(contributionsOf(assembly, path).map(({ section }) => messageOf(section))),
];

const varyingAhead = memoize(({ sections }: Assembly) => {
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
export function describeLanding(prompt: ResolvedPrompt, file: InputFile): string | undefined {
  const { assembly } = prompt;
  const [first] = contributionsOf(assembly, file.path);
  if (!first || !hasMessages(assembly)) return undefined;
  const varying = varyingAhead(assembly).get(first.section) ?? [];
  const ahead =
    varying.length > 0
      ? `Ahead of it: ${listOf(varying)}.`
      : 'Nothing ahead of it varies between conversations in this folder.';
  return `It lands in the ${listOf(messagesOf(prompt, file))}. ${ahead}`;
}
