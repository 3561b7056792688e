// All that depends on the capture alone, so that typing repeats none of it.
import { parseRecord } from '../../../analysis/captures/json-lines';
import { fieldOf, stringAt } from '../../../analysis/captures/requests';
import { memoize } from '../../../base/memoize';
import type { Section } from '../../../model/assembly';
import type { Captured } from '../../../model/capture';
import { headedSections } from '../../../toolkit/captured-parts';
import { BOUNDARY, SYSTEM } from '../assemble';
import { sessionRegions, systemRegions, type SessionRegions, type SystemRegions } from './regions';
import { textsOf } from './request';

export interface Parsed {
  readonly texts: ReturnType<typeof textsOf>;
  readonly system: SystemRegions;
  readonly session?: SessionRegions;
  /** The core prompt on either side of the skills and their heading. */
  readonly core: readonly [before: readonly Section[], after: readonly Section[]];
  readonly skillsHeading?: string;
  readonly subagents?: string;
  readonly tools?: string;
}

const SKILLS_HEADING = /# Available Agent Skills\n\n.+(?=\n\n$)/;
const AFTER_SKILLS = /\n\n# (?:Hook Context|Primary Workflows)\n|$/;
const SUBAGENTS = /# Available Sub-Agents\n[^]*?\n\nFor example:\n- .+\n- [^.\n]*\./;

function toolListIn(core: string, toolSchemas = '[]'): string | undefined {
  const lines = new Set(
    [parseRecord(toolSchemas)]
      .flat()
      .flatMap((tool) => fieldOf(tool, 'functionDeclarations'))
      .map((declaration) => `- ${stringAt(declaration, 'name')}`),
  );
  const listed = new Set(core.match(/- [\w.:-]*\w/g)?.filter((line) => lines.has(line)));
  return listed.size === lines.size ? [...listed].join('\n') : undefined;
}

export const parse = memoize((captured: Captured): Parsed => {
  const texts = textsOf(captured, BOUNDARY.line);
  const system = systemRegions(texts.system);
  const { core, lists } = system;
  const start = lists[0]?.start ?? core.search(AFTER_SKILLS);
  const heading = SKILLS_HEADING.exec(core.slice(0, start));
  return {
    texts,
    system,
    session: texts.session === undefined ? undefined : sessionRegions(texts.session),
    core: [
      headedSections(SYSTEM, 'Core prompt', core.slice(0, heading?.index ?? start).trimEnd()),
      headedSections(
        SYSTEM,
        'Rest of the core prompt',
        core.slice(lists.at(-1)?.end ?? start).trimStart(),
      ),
    ],
    skillsHeading: heading?.[0] ?? (lists.length > 0 ? '' : undefined),
    subagents: SUBAGENTS.exec(core)?.[0],
    tools: toolListIn(core, captured.toolSchemas),
  };
});
