import type { Finding } from '../../../finding';
import { disabledFix, type Fix } from '../../../fixes/fix';
import { tryOut } from '../../../fixes/proof';
import type { Subject } from '../../../inspect';
import type { InputFile } from '../../../model';
import { redact } from '../../../secrets';
import { fileAt } from '../../../sent';
import { abbreviate } from '../../../text/wording';
import { inheritedValue, type Use } from '../prompts/template';

const MOST_IN_A_FILE = 100;
const LONGEST_NAME = 40;

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const swapped = (above[column] as number) + Number(a[row] !== b[column]);
      costs.push(
        Math.min(swapped, (above[column + 1] as number) + 1, (costs[column] as number) + 1),
      );
    }
    above = costs;
  }
  return above[b.length] as number;
}

/** The variable that was probably meant: a slip away, or with a word more or less. */
function nearestTo(name: string, { template }: InputFile): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const typed = name.toUpperCase();
  const close = (template?.variables ?? []).flatMap((variable) => {
    const known = variable.name.toUpperCase();
    const distance = editDistance(typed, known);
    const isPart = known.split('_').includes(typed) || typed.startsWith(`${known}_`);
    return distance <= Math.ceil(known.length / 3) || isPart ? [{ ...variable, distance }] : [];
  });
  return close.sort((a, b) => a.distance - b.distance)[0]?.name;
}

const unknownUses = ({ template }: InputFile): Use[] =>
  template?.uses.filter((use) => !template.variables.some(({ name }) => name === use.name)) ?? [];

function findingFor(file: InputFile, { name, span }: Use): Finding {
  const shown = abbreviate(redact(name).replace(/\s+/g, ' '), LONGEST_NAME);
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

export const unknownVariables = ({ assembly }: Subject): Finding[] =>
  assembly.files
    .filter(({ role }) => role === 'instructions')
    .flatMap((file) =>
      unknownUses(file)
        .slice(0, MOST_IN_A_FILE)
        .map((use) => findingFor(file, use)),
    );

export function correctName(subject: Subject, { path, span }: Finding): Fix[] {
  const file = fileAt(subject.assembly, path);
  const use = file && unknownUses(file).find((each) => each.span.start === span.start);
  const nearest = use && nearestTo(use.name, file);
  if (!nearest || !file.source?.isUtf8) return [];
  const title = `Change to {{${nearest}}}`;
  const changes = [{ path, source: file.source, edits: [{ span, text: `{{${nearest}}}` }] }];
  const works = tryOut(subject, changes).outcomes.every(({ after }) => {
    const changed = fileAt(after, path);
    return changed && unknownUses(changed).length < unknownUses(file).length;
  });
  return [works ? { title, changes } : disabledFix(title, 'The name would still be erased.')];
}
