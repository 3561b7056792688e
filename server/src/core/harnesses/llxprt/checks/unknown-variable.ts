import type { Finding } from '../../../model/finding';
import { disabledFix, type Fix } from '../../../model/fix';
import { simulate } from '../../../analysis/fixes/proof';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { InputFile } from '../../../model/assembly';
import { redact } from '../../../base/syntax/secrets';
import { fileAt } from '../../../model/queries';
import { editDistance } from '../../../base/text/edit-distance';
import { abbreviate } from '../../../base/syntax/abbreviate';
import { inheritedValue, type VariableUse } from '../prompts/template';

const MAX_IN_A_FILE = 100;
const MAX_NAME_LENGTH = 40;

/** The variable that was probably meant: a slip away, or with a word more or less. */
function nearestTo(name: string, { template }: InputFile): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const typed = name.toUpperCase();
  const close = (template?.variables ?? []).flatMap((variable) => {
    const known = variable.name.toUpperCase();
    const distance = editDistance(typed, known);
    const isPart = known.split('_').includes(typed) || typed.startsWith(`${known}_`);
    return distance <= Math.ceil(known.length / 3) || isPart ? [{ ...variable, distance }] : [];
  });
  return close.sort((a, b) => a.distance - b.distance)[0]?.name;
}

const unknownUses = ({ template }: InputFile): VariableUse[] =>
  template?.uses.filter((use) => !template.variables.some(({ name }) => name === use.name)) ?? [];

function findingFor(file: InputFile, { name, span }: VariableUse): Finding {
  const shown = abbreviate(redact(name).replace(/\s+/g, ' '), MAX_NAME_LENGTH);
  const isErased = inheritedValue(name) === undefined;
  const fate = isErased ? 'erases it' : 'prints a piece of JavaScript in its place';
  const nearest = nearestTo(name, file);
  return {
    code: 'unknown-variable',
    severity: 'warning',
    path: file.path,
    span,
    message: `{{${shown}}} is not a variable, so LLxprt Code ${fate}.${nearest ? ` Did you mean {{${nearest}}}?` : ''}`,
    match: shown,
  };
}

export const unknownVariables = ({ assembly }: ResolvedPrompt): Finding[] =>
  assembly.files
    .filter(({ role }) => role === 'instructions')
    .flatMap((file) =>
      unknownUses(file)
        .slice(0, MAX_IN_A_FILE)
        .map((use) => findingFor(file, use)),
    );

export function correctName(prompt: ResolvedPrompt, { path, span }: Finding): Fix[] {
  const file = fileAt(prompt.assembly, path);
  const use = file && unknownUses(file).find((each) => each.span.start === span.start);
  const nearest = use && nearestTo(use.name, file);
  if (!nearest || !file.source?.isUtf8) return [];
  const title = `Change to {{${nearest}}}`;
  const changes = [{ path, source: file.source, edits: [{ span, text: `{{${nearest}}}` }] }];
  const works = simulate(prompt, changes).outcomes.every(({ after }) => {
    const changed = fileAt(after, path);
    return changed && unknownUses(changed).length < unknownUses(file).length;
  });
  return [works ? { title, changes } : disabledFix(title, 'The name would still be erased.')];
}
