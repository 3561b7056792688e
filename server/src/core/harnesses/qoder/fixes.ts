import { nodeAt } from '../../base/syntax/json';
import type { Finding } from '../../model/finding';
import { disabledFix, type Fix } from '../../model/fix';
import { PROJECT_FILE_NAME } from '../../config/project-file';
import type { ResolvedPrompt } from '../../contract/harness';
import { setOptions } from '../../analysis/fixes/project-edits';
import { simulate } from '../../analysis/fixes/proof';
import { importFixes } from '../../toolkit/import-fixes';
import { PRESET } from './options';

const APPEND = `Append to the preset instead (in ${PROJECT_FILE_NAME})`;

/** Only for a string in the project file: the preset takes no file, and we cannot edit a flag. */
function appendInstead(prompt: ResolvedPrompt): Fix[] {
  const append = nodeAt(prompt.project.root, 'options', 'systemPrompt')?.value;
  const change =
    typeof append === 'string' && setOptions(prompt, { systemPrompt: { ...PRESET, append } });
  if (!change) return [];
  const hasPreset = simulate(prompt, [change]).outcomes.every(({ after }) =>
    after.sections.some(({ kind }) => kind === 'builtin'),
  );
  return hasPreset
    ? [{ title: APPEND, changes: [change] }]
    : [disabledFix(APPEND, 'An option that is set elsewhere would still replace the preset.')];
}

export function quickFixes(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  if (finding.code === 'broken-import') return importFixes(prompt, finding);
  return finding.code === 'preset-replaced' ? appendInstead(prompt) : [];
}
