import { encodingFault } from '../../base/files/encoding';
import { realPathOf } from '../../base/files/paths';
import { BOM } from '../../base/text/lines';
import { textAt } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, type FileEdit, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { Inspection } from '../rules';
import { isOutsideProject } from '../rules/severity';
import { isSelfDescribed, isSkill } from '../rules/skills';
import { mendValue } from './mend-skill-value';
import { moveSkill } from './move-skill';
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
function repairsOf({ host }: ResolvedPrompt, file: InputFile): Repair[] {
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
  return [
    { title, edit: plain.edit, isRecoded: false },
    ...(text.startsWith(BOM)
      ? [{ title: `${title}, without the byte order mark`, edit: withoutMark, isRecoded: true }]
      : []),
    ...(isNameAtFault
      ? [
          {
            title: `${title}, naming the skill after its folder`,
            edit: renamed.edit,
            isRecoded: false,
          },
        ]
      : []),
  ]
    .filter(
      ({ edit }) =>
        edit.text.trimEnd() !== textAt(text, edit.span).trimEnd() ||
        edit.span.start < plain.edit.span.start,
    )
    .map(({ title, edit, isRecoded }) => ({
      title,
      // An editor's text has no mark to delete, so that takes saving the file anew.
      change: isRecoded
        ? {
            path,
            source,
            isRecoded,
            edits: [
              { span: { start: 0, end: text.length }, text: edit.text + text.slice(edit.span.end) },
            ],
          }
        : { path, source, edits: [edit] },
    }));
}

function whyStillUnloaded(simulation: Simulation, path: string): string | undefined {
  const file = fileAt(assemblyAfter(simulation), path);
  return file && !file.exclusion?.isFault
    ? undefined
    : `It would still not be loaded: ${file?.exclusion?.reason ?? 'it is not found'}.`;
}

function whyOthersSuffer(simulation: Simulation): string | undefined {
  const after = assemblyAfter(simulation);
  const lost = simulation.prompt.assembly.files.find(
    (file) => isRead(file) && !isRead(fileAt(after, file.path)),
  );
  return lost ? `${lost.title} would then not be loaded.` : whyNewlyCut(simulation);
}

/** Whether a file that is listed in spite of its faults would keep them all. */
function isNoBetter(prompt: ResolvedPrompt, change: FileEdit): boolean {
  const count = ({ discovery }: ResolvedPrompt): number =>
    discovery.findings.filter(({ path }) => path === change.path).length;
  return count(prompt) > 0 && count(promptAfter(prompt, [change])) >= count(prompt);
}

export const repairSkill = (prompt: ResolvedPrompt, file: InputFile, finding: Finding): Fix[] =>
  mendValue(prompt, file, finding) ?? [...moveSkill(prompt, file), ...rewrite(prompt, file)];

/** Never the default fix, since the description decides when the agent uses the skill. */
function rewrite(prompt: ResolvedPrompt, file: InputFile): Fix[] {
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

/** One fix for all the project's skills that the mildest repair loads, if one of them is among `here`. */
export function repairAllSkills(inspection: Inspection, here: readonly Finding[]): Fix[] {
  const { host, assembly } = inspection;
  const isAboutSkill = ({ code, path }: Finding): boolean => {
    const file = code === 'not-loaded' && fileAt(assembly, path);
    return (
      !!file &&
      !!file.exclusion?.isFault &&
      isSkill(host, file) &&
      !isOutsideProject(inspection, path)
    );
  };
  if (!here.some(isAboutSkill)) return [];
  const byRealPath = new Map(
    inspection.findings.filter(isAboutSkill).map((each) => [realPathOf(host, each.path), each]),
  );
  const tried = [...byRealPath.values()].flatMap((finding) => {
    const [repair] = repairsOf(inspection, fileAt(assembly, finding.path) as InputFile);
    return repair && !repair.change.isRecoded ? { finding, change: repair.change } : [];
  });
  if (tried.length < 2) return [];
  const simulateAll = (some: typeof tried): Simulation =>
    simulate(
      inspection,
      some.map(({ change }) => change),
    );
  const first = simulateAll(tried);
  const working = tried.filter(({ change }) => !whyStillUnloaded(first, change.path));
  if (working.length < 2 || !working.some(({ finding }) => here.includes(finding))) return [];

  const simulation = working.length < tried.length ? simulateAll(working) : first;
  const title = `Add or repair the front matter of all ${working.length} skills`;
  const fault =
    working.map(({ change }) => whyStillUnloaded(simulation, change.path)).find(Boolean) ??
    whyOthersSuffer(simulation);
  const fix = fault ? disabledFix(title, fault) : { title, changes: simulation.changes };
  return [{ ...fix, findings: working.map(({ finding }) => finding) }];
}
