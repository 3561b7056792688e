// Fixes of one key or value in the front matter of a skill that is listed all the same.
import { encodingFault } from '../../base/files/encoding';
import { textAt } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, type Fix, type TextEdit } from '../../model/fix';
import { COMMENT_IN_VALUE, properKeyIn } from '../rules/skills';
import { promptAfter, simulate, whyNewlyCut } from './proof';
import { countFaults } from './rewrite-skill';

function editFor(text: string, finding: Finding): { title: string; edit: TextEdit } | undefined {
  const key = properKeyIn(finding);
  if (key) return { title: `Spell it ${key}`, edit: { span: finding.span, text: key } };
  if (finding.match !== COMMENT_IN_VALUE || !finding.unit) return undefined;
  // A string in JSON is one in YAML too.
  const quoted = JSON.stringify(textAt(text, finding.unit).replace(/\s*\n\s*/g, ' '));
  return { title: 'Put it in quotes', edit: { span: finding.unit, text: quoted } };
}

/** Not yet proved. */
export function mendingOf({ path, source }: InputFile, finding: Finding): Fix | undefined {
  const mend = source && !encodingFault(source) && editFor(source.text, finding);
  if (!mend) return undefined;
  // What a key starts to do, such as hiding the skill, may no longer be wanted.
  const grade = finding.match === COMMENT_IN_VALUE ? 'safe' : 'unsafe';
  return { title: mend.title, changes: [{ path, source, edits: [mend.edit] }], grade };
}

/** `undefined` for a finding of another kind. */
export function mendValue(
  prompt: ResolvedPrompt,
  file: InputFile,
  finding: Finding,
): Fix[] | undefined {
  const fix = mendingOf(file, finding);
  if (!fix) return undefined;
  const { title, changes } = fix;
  const fault =
    countFaults(promptAfter(prompt, changes), file.path) < countFaults(prompt, file.path)
      ? whyNewlyCut(simulate(prompt, changes))
      : 'The front matter would still have a fault.';
  return [fault ? disabledFix(title, fault) : fix];
}
