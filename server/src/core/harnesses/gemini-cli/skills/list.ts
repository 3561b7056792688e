// The entries of `<available_skills>`.
import { generated } from '../../../base/text/traced';
import type { Section } from '../../../model/assembly';
import { joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection } from '../../../toolkit/sections';
import { catalogueEntry, tracedValue } from '../../../toolkit/skills-list';
import type { LaunchContext } from '../launch';
import { isOwnSkill, type BuiltinSkill, type Skill, type Skills } from './load';

/** An extension's skill may use the variables of its manifest. */
function descriptionOf({ host, cwd }: LaunchContext, { description, extension }: Skill): string {
  if (extension === undefined) return description.text;
  const { sep } = host.path;
  const values = new Map(
    Object.entries({ extensionPath: extension, workspacePath: cwd, pathSeparator: sep, '/': sep }),
  );
  return description.text.replace(
    /\$\{([\w/]+)\}/g,
    (written, name: string) => values.get(name) ?? written,
  );
}

/** Nothing is escaped, and nothing is cut. */
export function entryOf(context: LaunchContext, skill: Skill): PromptFragment {
  const { path, name, description, skipped = [], scope } = skill;
  const body = [
    ...generated('  <skill>\n    <name>'),
    ...tracedValue(name),
    ...generated('</name>\n    <description>'),
    ...tracedValue(description, descriptionOf(context, skill)),
    ...generated(`</description>\n    <location>${path}</location>\n  </skill>`),
  ];
  return catalogueEntry('stable', skill, body, {
    joiner: '\n',
    notes: [scope ?? 'extension'],
    causes: skipped.map((span) => ({ span, reason: 'filtered' })),
  });
}

export const builtinEntry = ({ name, tokens }: BuiltinSkill): Section =>
  builtinSection('stable', `Skill ${name}`, tokens, { joiner: '\n' });

export const skillEntries = (context: LaunchContext, { listed }: Skills): PromptFragment =>
  joinParts(
    listed.map((skill) => (isOwnSkill(skill) ? entryOf(context, skill) : builtinEntry(skill))),
  );
