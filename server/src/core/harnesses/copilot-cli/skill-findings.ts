// A finding about agents, and the fixes that edit a skill's or an agent's front matter.
import { assemblyAfter, simulate, whyNewlyCut } from '../../analysis/fixes/proof';
import { firstLine } from '../../analysis/rules/describe';
import { encodingFault } from '../../base/files/encoding';
import { findFences } from '../../base/syntax/front-matter';
import { redact } from '../../base/syntax/secrets';
import { lineEndOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { textAt, trimSpan } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { causedBy, type Finding } from '../../model/finding';
import { disabledFix, insertion, type Fix, type TextEdit } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { INCLUDE_KEY } from './agents';
import type { Inputs } from './assemble';
import { headerOf } from './front-matter';
import { isBorrowed, NAME } from './locations';
import { mistypedIn } from './skill-header';

/** One finding for all of the project's agents that do not say whether they want the files. */
export function bareSubagents(
  { assembly }: ResolvedPrompt,
  { agents, instructions }: Inputs,
): Finding[] {
  if (!instructions.mains.some(({ scope }) => scope === 'project')) return [];
  const describe = (titles: string): string =>
    `${NAME} gives none of the instruction files to ${titles} when it starts one as a subagent. To send them, add ${INCLUDE_KEY}: true.`;
  return agents.all.flatMap(({ path, source, scope, name, isOffered }): Finding | [] => {
    const file = fileAt(assembly, path);
    const isSettled = headerOf(source).fields.has(INCLUDE_KEY) || isBorrowed(path);
    if (!file || !isOffered || isSettled || scope !== 'project') return [];
    const item = { path, span: firstLine(file), title: `the agent ${redact(name)}` };
    const caused = causedBy({ key: INCLUDE_KEY, item, describe });
    return { code: 'not-loaded', severity: 'information', match: INCLUDE_KEY, ...caused };
  });
}

/** It works if the file then has no fault, and nothing else is cut for it. */
function editHeader(
  prompt: ResolvedPrompt,
  { path, source }: InputFile,
  title: string,
  edit: TextEdit,
): Fix {
  const simulation = simulate(prompt, [{ path, source, edits: [edit] }]);
  const { exclusion } = fileAt(assemblyAfter(simulation), path) ?? {};
  const fault = exclusion?.isFault
    ? `It would not be loaded: ${exclusion.reason}.`
    : whyNewlyCut(simulation);
  return fault ? disabledFix(title, fault) : { title, changes: simulation.changes };
}

function includeInstructions(prompt: ResolvedPrompt, file: InputFile, { text }: SourceText): Fix[] {
  const line = `${INCLUDE_KEY}: true`;
  const end = findFences(text)?.yaml.end;
  return end
    ? [editHeader(prompt, file, `Add ${line}`, insertion(end, line + lineEndOf(text)))]
    : [];
}

/** Quotes a value that must be text, or unquotes one that must be true or false. */
function retype(prompt: ResolvedPrompt, file: InputFile, source: SourceText): Fix[] {
  const mistyped = file.role === 'listed' && mistypedIn(headerOf(source));
  if (!mistyped) return [];
  const { key, type, field } = mistyped;
  const span = trimSpan(source.text, field.span);
  const written = textAt(source.text, span);
  if (!/^.+$/.test(written) || written.startsWith('- ')) return [];
  const [title, text] =
    type === 'string'
      ? [`Put the ${key} in quotes`, JSON.stringify(written)]
      : [`Write ${key} without quotes`, written.replace(/["']/g, '')];
  return [editHeader(prompt, file, title, { span, text })];
}

export function headerFixes(prompt: ResolvedPrompt, { code, path, match }: Finding): Fix[] {
  const file = fileAt(prompt.assembly, path);
  if (code !== 'not-loaded' || !file?.source || encodingFault(file.source)) return [];
  return (match === INCLUDE_KEY ? includeInstructions : retype)(prompt, file, file.source);
}
