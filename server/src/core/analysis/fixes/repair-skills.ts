// The fixes for one skill, and for all that have the same kind of fault, which are proved at once.
import { realPathOf } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, type FileEdit, type Fix, type Grade } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { Inspection } from '../rules';
import { isOutsideProject } from '../rules/severity';
import { COMMENT_IN_VALUE, isSelfDescribed, isSkill } from '../rules/skills';
import { mendingOf, mendValue } from './mend-skill-value';
import { moveSkill, movingOf } from './move-skill';
import { assemblyAfter, promptAfter, simulate, type Simulation } from './proof';
import { repairsOf, rewriteFrontMatter, whyOthersSuffer } from './rewrite-skill';

export function repairSkill(prompt: ResolvedPrompt, file: InputFile, finding: Finding): Fix[] {
  const mended = mendValue(prompt, file, finding);
  if (mended) return mended;
  if (finding.code === 'not-loaded' && file.exclusion?.isFault === false) return [];
  return [...moveSkill(prompt, file), ...rewriteFrontMatter(prompt, file)];
}

interface Cure {
  /** `all` is such as "all 3 skills". */
  readonly title: (all: string) => string;
  readonly grade?: Grade;
  /** How many files one fix may take. */
  readonly most?: number;
  /** The first is to the file that is then read. Empty when this is not the cure. */
  readonly changesFor: (
    prompt: ResolvedPrompt,
    file: InputFile,
    finding: Finding,
  ) => readonly FileEdit[];
}

const CURES: readonly Cure[] = [
  {
    title: (all) => `Add or repair the front matter of ${all}`,
    changesFor(prompt, file, { match }) {
      const [repair] = match === undefined ? repairsOf(prompt, file) : [];
      return repair && !repair.change.isRecoded ? [repair.change] : [];
    },
  },
  {
    title: (all) => `Put the description in quotes in ${all}`,
    grade: 'safe',
    changesFor: (_, file, finding) =>
      (finding.match === COMMENT_IN_VALUE && mendingOf(file, finding)?.changes) || [],
  },
  {
    title: (all) => `Move ${all} to where they are read`,
    grade: 'unsafe',
    // The gate compares each moved text with every other.
    most: 10,
    changesFor: (prompt, file) => movingOf(prompt, file)?.changes ?? [],
  },
];

interface Candidate {
  readonly finding: Finding;
  readonly file: InputFile;
  readonly changes: readonly FileEdit[];
}

function faultsByPath({ discovery }: ResolvedPrompt): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { path } of discovery.findings) counts.set(path, (counts.get(path) ?? 0) + 1);
  return counts;
}

/** Those that load afterwards, or that have fewer faults if they load already. */
function cured(simulation: Simulation, candidates: readonly Candidate[]): Candidate[] {
  const { prompt } = simulation;
  const [before, after] = [
    faultsByPath(prompt),
    faultsByPath(promptAfter(prompt, simulation.changes)),
  ];
  return candidates.filter(({ file, changes }) => {
    const { path } = changes[0] ?? file;
    const now = fileAt(assemblyAfter(simulation), path);
    const hasFewer = (after.get(path) ?? 0) < (before.get(path) ?? 0);
    return now && !now.exclusion?.isFault && (file.exclusion?.isFault === true || hasFewer);
  });
}

function fixFor(inspection: Inspection, cure: Cure, here: ReadonlySet<Finding>): Fix | [] {
  const { host, assembly, findings } = inspection;
  function candidateOf(finding: Finding): Candidate | [] {
    const { code, path } = finding;
    const file = fileAt(assembly, path);
    const isFault =
      code === 'invalid-config' || (code === 'not-loaded' && file?.exclusion?.isFault);
    if (!file || !isFault || !isSelfDescribed(host, file) || isOutsideProject(inspection, path))
      return [];
    const changes = cure.changesFor(inspection, file, finding);
    return changes.length > 0 ? { finding, file, changes } : [];
  }
  if (![...here].some((finding) => 'file' in candidateOf(finding))) return [];

  // Links may lead to one file, and two moves to one place.
  const taken = new Set<string>();
  const candidates = findings
    .flatMap(candidateOf)
    .filter(({ changes }) =>
      changes.every(({ path }) => taken.size < taken.add(realPathOf(host, path)).size),
    );
  const tried = candidates.slice(0, cure.most);
  if (tried.length < 2) return [];
  const simulateAll = (some: readonly Candidate[]): Simulation =>
    simulate(
      inspection,
      // Every new file is saved before any old one goes.
      some
        .flatMap(({ changes }) => changes)
        .sort((a, b) => Number(!!a.isDeleted) - Number(!!b.isDeleted)),
    );
  const first = simulateAll(tried);
  const working = cured(first, tried);
  if (working.length < 2 || !working.some(({ finding }) => here.has(finding))) return [];

  const simulation = working.length < tried.length ? simulateAll(working) : first;
  const noun = working.every(({ file }) => isSkill(host, file)) ? 'skills' : 'files';
  const title = cure.title(
    `${tried.length < candidates.length ? 'the first' : 'all'} ${working.length} ${noun}`,
  );
  const fault =
    simulation !== first && cured(simulation, working).length < working.length
      ? 'Some of them would still have the fault.'
      : whyOthersSuffer(simulation);
  const fix = fault
    ? disabledFix(title, fault)
    : { title, changes: simulation.changes, grade: cure.grade };
  return { ...fix, findings: working.map(({ finding }) => finding) };
}

/** For each cure that one of the findings `here` needs, a fix for all the project's files that do. */
export const repairAllSkills = (inspection: Inspection, here: readonly Finding[]): Fix[] =>
  CURES.flatMap((cure) => fixFor(inspection, cure, new Set(here)));
