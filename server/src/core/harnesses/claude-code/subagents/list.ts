// The list of subagents, in which the user's are sorted among the built-in ones.
import { generated } from '../../../base/text/traced';
import type { Section } from '../../../model/assembly';
import { joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, type Placement } from '../../../toolkit/sections';
import { catalogueEntry, tracedValue } from '../../../toolkit/skills-list';
import { standIn, tokensIn } from '../builtins';
import { kindNote } from '../skills/list';
import type { Found } from '../skills/search';
import { stringField, type Subagents } from './load';
import { describeTools } from './tools';

/** The lines ahead of the list and after it, in characters. */
const [HEADING, ADVICE] = [41, 133];

function entryOf(place: Placement, subagent: Found): PromptFragment {
  const { name, source } = subagent;
  const description = stringField(source, 'description');
  const body = [
    ...generated(`- ${name}: `),
    ...(description
      ? tracedValue(description, description.text.replaceAll('\\n', '\n'))
      : generated(standIn('description', 5))),
    ...generated(` (Tools: ${describeTools(source)})`),
  ];
  const details = { catalogue: 'Subagents', joiner: '\n', notes: [kindNote(subagent)] };
  return catalogueEntry(place, subagent, body, details);
}

export function listSubagents(place: Placement, { all }: Subagents): PromptFragment {
  const parts: (PromptFragment | Section)[] = [];
  let builtIn = HEADING;
  function flush(joiner?: string): void {
    const title = parts.length > 0 ? 'Built-in subagents' : 'Subagents';
    if (builtIn > 0) parts.push(builtinSection(place, title, tokensIn(builtIn), { joiner }));
    builtIn = 0;
  }
  const lineBreak = (): string | undefined => (parts.length > 0 ? '\n' : undefined);
  for (const subagent of all) {
    if ('entry' in subagent) builtIn += subagent.entry + 1;
    else {
      flush(lineBreak());
      parts.push(entryOf(place, subagent));
    }
  }
  const joiner = builtIn > 0 ? lineBreak() : undefined;
  builtIn += ADVICE;
  flush(joiner);
  return joinParts(parts);
}
