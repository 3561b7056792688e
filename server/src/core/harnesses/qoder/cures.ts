import type { Finding } from '../../finding';
import { disabledFix, type Fix } from '../../fixes/fix';
import { referenceCures } from '../../fixes/references';
import { setOptions } from '../../fixes/project-edits';
import { tryOut } from '../../fixes/proof';
import type { Subject } from '../../inspect';
import { PROJECT_FILE_NAME } from '../../project-file';
import { nodeAt } from '../../text/json';
import { PRESET } from './options';

const APPEND = `Append to the preset instead (in ${PROJECT_FILE_NAME})`;

/** Only for a string in the project file: the preset takes no file, and we cannot edit a flag. */
function appendInstead(subject: Subject): Fix[] {
  const append = nodeAt(subject.project.root, 'options', 'systemPrompt')?.value;
  const change =
    typeof append === 'string' && setOptions(subject, { systemPrompt: { ...PRESET, append } });
  if (!change) return [];
  const hasPreset = tryOut(subject, [change]).outcomes.every(({ after }) =>
    after.sections.some(({ kind }) => kind === 'builtin'),
  );
  return hasPreset
    ? [{ title: APPEND, changes: [change] }]
    : [disabledFix(APPEND, 'An option that is set elsewhere would still replace the preset.')];
}

export function cures(subject: Subject, finding: Finding): Fix[] {
  if (finding.code === 'broken-import') return referenceCures(subject, finding);
  return finding.code === 'preset-replaced' ? appendInstead(subject) : [];
}
