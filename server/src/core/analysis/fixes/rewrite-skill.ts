// Repairs or adds the whole front matter of a skill, a command or a subagent.
import { encodingFault } from '../../base/files/encoding';
import { BOM } from '../../base/text/lines';
import { textAt } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { disabledFix, recoded, type FileEdit, type Fix, type TextEdit } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { isSelfDescribed } from '../rules/skills';
import {
  assemblyAfter,
  isRead,
  promptAfter,
  simulate,
  whyNewlyCut,
  type Simulation,
} from './proof';
import { repairFrontMatter } from './skill-front-matter';

const ADD = 'Add front matter with a name and a description';
const REPAIR = 'Repair the front matter';

interface Repair {
  readonly title: string;
  readonly change: FileEdit;
}

/** The mildest first. Some harnesses also want the folder's name, or no byte order mark. */
export function repairsOf({ host }: ResolvedPrompt, file: InputFile): Repair[] {
  const { path, source, exclusion } = file;
  if (!source || !isSelfDescribed(host, file) || encodingFault(source)) return [];
  if (exclusion?.properName ?? exclusion?.properPath ?? exclusion?.mayBeMeant) return [];
  const { text } = source;
  const stem = host.path.basename(path).replace(/(?:\.agent)?\.md$/i, '');
  const name = /^skill$/i.test(stem) ? host.path.basename(host.path.dirname(path)) : stem;
  const [plain, renamed] = [false, true].map((renames) => repairFrontMatter(text, name, renames));
  if (!plain || !renamed) return [];
  const title = plain.isNew ? ADD : REPAIR;
  const withoutMark = { ...plain.edit, span: { ...plain.edit.span, start: 0 } };
  // Only a fault that is marked on the name is a reason to change it.
  const isNameAtFault = exclusion?.span && /\bname\b/.test(exclusion.reason);
  const changeOf = (edit: TextEdit): FileEdit => ({ path, source, edits: [edit] });
  const isChange = (edit: TextEdit): boolean =>
    edit.text.trimEnd() !== textAt(text, edit.span).trimEnd();
  const repairs: Repair[] = [];
  if (isChange(plain.edit)) repairs.push({ title, change: changeOf(plain.edit) });
  if (text.startsWith(BOM)) {
    const change = recoded(changeOf(withoutMark));
    repairs.push({ title: `${title}, without the byte order mark`, change });
  }
  if (isNameAtFault && isChange(renamed.edit)) {
    const change = changeOf(renamed.edit);
    repairs.push({ title: `${title}, naming the skill after its folder`, change });
  }
  return repairs;
}

export function whyStillUnloaded(simulation: Simulation, path: string): string | undefined {
  const file = fileAt(assemblyAfter(simulation), path);
  return file && !file.exclusion?.isFault
    ? undefined
    : `It would still not be loaded: ${file?.exclusion?.reason ?? 'it is not found'}.`;
}

export function whyOthersSuffer(simulation: Simulation): string | undefined {
  const after = assemblyAfter(simulation);
  // A repaired skill may turn out to ask not to be listed.
  const repaired = new Set(simulation.changes.map(({ path }) => path));
  const lost = simulation.prompt.assembly.files.find(
    (file) => isRead(file) && !repaired.has(file.path) && !isRead(fileAt(after, file.path)),
  );
  return lost ? `${lost.title} would then not be loaded.` : whyNewlyCut(simulation);
}

export const countFaults = ({ discovery }: ResolvedPrompt, path: string): number =>
  discovery.findings.filter((each) => each.path === path).length;

/** Whether a file that is listed in spite of its faults would keep them all. */
function isNoBetter(prompt: ResolvedPrompt, change: FileEdit): boolean {
  const before = countFaults(prompt, change.path);
  return before > 0 && countFaults(promptAfter(prompt, [change]), change.path) >= before;
}

/** Never the default fix, since the description decides when the agent uses the skill. */
export function rewriteFrontMatter(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  let failed: Fix | undefined;
  for (const { title, change } of repairsOf(prompt, file)) {
    if (!file.exclusion?.isFault && isNoBetter(prompt, change)) continue;
    const simulation = simulate(prompt, [change]);
    const fault = whyStillUnloaded(simulation, file.path) ?? whyOthersSuffer(simulation);
    if (!fault) return [{ title, changes: [change] }];
    failed ??= disabledFix(title, fault);
  }
  return failed ? [failed] : [];
}
