// Custom agents: each is offered as a subagent, and one can be chosen for the main session.
import { readText } from '../../base/files/read-text';
import { byCodePoint } from '../../base/text/order';
import { trimSpan } from '../../base/text/spans';
import { fromSource, generated } from '../../base/text/traced';
import type { FileScope, FileSection } from '../../model/assembly';
import { byDesign, fault } from '../../model/input-file';
import { filePart, joinParts, type FileUse, type PromptFragment } from '../../toolkit/input-files';
import type { Placement } from '../../toolkit/sections';
import { commentCut } from '../../toolkit/skills-faults';
import {
  catalogueEntry,
  firstOfEachName,
  tracedValue,
  unlisted,
  type Listable,
  type WrittenText,
} from '../../toolkit/skills-list';
import { filesEndingIn } from './candidates';
import { headerOf, textField } from './front-matter';
import type { LaunchContext } from './launch';
import { NAME } from './locations';
import { whyInvalid } from './skill-header';

export const INCLUDE_KEY = 'include-custom-instructions';
export const TOOL_SCHEMA = { zone: 'stable', message: 'schema of the task tool' } as const;

export interface Agent extends Listable {
  readonly name: string;
  /** Its file's name without the ending, by which it can be chosen too. */
  readonly stem: string;
  readonly description: WrittenText;
  /** Whether the model may start it. */
  readonly isOffered: boolean;
  /** Whether it gets the instruction files as a subagent. */
  readonly getsInstructions: boolean;
}

export interface Agents {
  readonly all: readonly Agent[];
  readonly unsent: readonly FileUse[];
}

export function loadAgents(context: LaunchContext): Agents {
  const { host, chain, userFolder, addedFolders, shown } = context;
  const unsent: FileUse[] = [];
  const agentsIn = (parent: string, scope: FileScope): Agent[] =>
    filesEndingIn(context, host.path.join(parent, 'agents'), '.md').flatMap((path) => {
      const source = readText(host, path) ?? { error: 'it does not exist' };
      if ('error' in source) {
        unsent.push({ path, scope, role: 'listed', exclusion: fault(source.error) });
        return [];
      }
      const header = headerOf(source);
      const valueOf = (key: string): unknown => header.fields.get(key)?.value;
      const description = textField(source, header.fields, 'description');
      const rejection = whyInvalid(header);
      if (rejection || !description) {
        // A page with no front matter may be about the agents, and not one of them.
        const isMeant = header.bodyStart > 0 || path.endsWith('.agent.md');
        const reason = 'an agent needs a description in its front matter';
        unsent.push(unlisted({ path, source, scope }, rejection ?? { reason, isFault: isMeant }));
        return [];
      }
      context.findings.push(...commentCut(NAME, { path, source }, description.span));
      const stem = host.path.basename(path).replace(/(?:\.agent)?\.md$/i, '');
      const name = textField(source, header.fields, 'name')?.text ?? stem;
      const isOffered = valueOf('disable-model-invocation') !== true && valueOf('infer') !== false;
      const getsInstructions = valueOf(INCLUDE_KEY) === true;
      return { path, source, scope, name, stem, description, isOffered, getsInstructions };
    });

  const found = [
    ...agentsIn(userFolder, 'user'),
    ...[...chain, ...addedFolders].flatMap((folder) =>
      agentsIn(host.path.join(folder, '.github'), 'project'),
    ),
    ...chain.flatMap((folder) => agentsIn(host.path.join(folder, '.claude'), 'project')),
  ];
  const { winners, shadowed } = firstOfEachName(found, ({ name }) => name, shown);
  const manual = winners
    .filter(({ isOffered }) => !isOffered)
    .map((agent) => unlisted(agent, byDesign('its front matter lets only you choose it')));
  return {
    all: winners.sort((a, b) => byCodePoint(a.name, b.name)),
    unsent: [...unsent, ...shadowed, ...manual],
  };
}

export const agentNamed = ({ all }: Agents, name: string): Agent | undefined =>
  all.find((agent) => agent.name === name) ?? all.find(({ stem }) => stem === name);

export const listAgents = ({ all }: Agents): PromptFragment =>
  joinParts(
    all
      .filter(({ isOffered }) => isOffered)
      .map((agent) => {
        const body = [...generated(`- **${agent.name}**: `), ...tracedValue(agent.description)];
        const details = {
          catalogue: 'Subagents',
          title: agent.name,
          notes: [`${agent.scope} agent`],
        };
        return catalogueEntry(TOOL_SCHEMA, agent, body, details);
      }),
  );

/** The text below its front matter. */
export function agentBody(
  place: Placement,
  { path, source, scope }: Agent,
  details?: Partial<FileSection>,
): PromptFragment {
  const { text } = source;
  const { bodyStart } = headerOf(source);
  const body = fromSource(text, trimSpan(text, { start: bodyStart, end: text.length }));
  const causes = [{ span: { start: 0, end: bodyStart }, reason: 'markup' } as const];
  return filePart(place, { path, source, scope, causes, notes: ['chosen agent'] }, body, details);
}
