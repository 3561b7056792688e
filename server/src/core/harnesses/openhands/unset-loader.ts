// The SDK's default is to load no file of the project, which few who wrote an AGENTS.md expect.
import type { Finding } from '../../model/finding';
import { disabledFix, type Fix } from '../../model/fix';
import { BROKEN_PROJECT_FILE, setOptions } from '../../analysis/fixes/project-edits';
import { simulate } from '../../analysis/fixes/proof';
import type { ResolvedPrompt } from '../../contract/harness';
import { PROJECT_FILE_NAME } from '../../config/project-file';
import { firstLine } from '../../analysis/rules/describe';
import { fileAt } from '../../model/queries';
import { listOf } from '../../base/text/wording';
import type { Settings } from './settings';
import { offReason } from './skills/list';

const OPTION = 'load_project_skills';
const TURN_ON = `Turn on ${OPTION} (in ${PROJECT_FILE_NAME}; your launcher must do the same)`;

export function unsetLoaderFindings(
  { assembly }: ResolvedPrompt,
  { options }: Settings,
): Finding[] {
  if (options[OPTION] !== undefined) return [];
  const files = assembly.files.filter(({ exclusion }) => exclusion?.reason === offReason(OPTION));
  const [first] = files;
  if (!first) return [];
  const titles = files.map(({ title }) => title);
  return [
    {
      code: 'not-loaded',
      severity: 'information',
      path: first.path,
      span: firstLine(first),
      message: `The SDK loads ${listOf(titles, 3)} only with ${OPTION}, which is off by default. Set the option to what your launcher passes.`,
      match: OPTION,
    },
  ];
}

export function unsetLoaderFixes(prompt: ResolvedPrompt, { match, path }: Finding): Fix[] {
  if (match !== OPTION) return [];
  const change = setOptions(prompt, { [OPTION]: true });
  if (!change) return [disabledFix(TURN_ON, BROKEN_PROJECT_FILE)];
  const works = simulate(prompt, [change]).outcomes.every(
    ({ after }) => fileAt(after, path)?.exclusion?.reason !== offReason(OPTION),
  );
  return works
    ? [{ title: TURN_ON, changes: [change], grade: 'unsafe' }]
    : [disabledFix(TURN_ON, 'The option is also set elsewhere.')];
}
