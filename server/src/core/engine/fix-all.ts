// Fixes errors and warnings unattended. It works in rounds: fixes that touch different files pass
// the gate together, so that a reader is assembled once a round and not once for each fix.
import { quickFixesFor } from '../analysis/fixes';
import { promptAfter } from '../analysis/fixes/proof';
import { repairAllSkills } from '../analysis/fixes/repair-skills';
import { runRules, type Inspection } from '../analysis/rules';
import { isWithin, realPathOf } from '../base/files/paths';
import { capitalise } from '../base/text/wording';
import { PROJECT_FILE_NAME } from '../config/project-file';
import type { Code, Finding } from '../model/finding';
import { GRADES, textAfter, type Fix } from '../model/fix';
import { fileAt } from '../model/queries';
import { diagnosticsOf, type Occurrence } from './diagnostics';
import type { FolderModel } from './folder-model';
import { gateFix } from './gate';

/** Each fix clears a finding, but may bring another. This bounds a cycle of them. */
const MAX_ROUNDS = 500;
/** Fixes for these reword a line, so they are worked out only to be listed. */
const LEFT_TO_A_PERSON: readonly Code[] = ['broken-import', 'dead-pointer', 'sent-twice'];
/** How many fixes a round works out in vain: of each of those codes, or for a file that is taken. */
const MAX_IN_VAIN = 10;

/** A fix that was applied, or one that was not, and why. */
export interface Attempt {
  readonly finding: Finding;
  readonly fix: Fix;
  /** A sentence. Absent when it was applied. */
  readonly whySkipped?: string;
}

export interface FixAllOptions {
  readonly allowsUnsafe: boolean;
  /** Gives a reason when it declines. */
  readonly save: (fix: Fix) => string | undefined;
  /** The folder with all that has been saved. */
  readonly reopen: () => FolderModel;
}

interface Task {
  readonly key: string;
  readonly inspection: Inspection;
  readonly finding: Finding;
  /** Set when it stands for many findings, which this one fix is for. */
  readonly jointFix?: Fix;
}

/** A task, with the fixes that are still to be tried for it, best first. */
interface Plan extends Task {
  readonly fixes: readonly [Fix, ...Fix[]];
}

/** Of the readers that have a finding, the one started nearest to it has the least to assemble. */
function taskFor(model: FolderModel, { finding, affected }: Occurrence): Task {
  const { code, path, span, match, message } = finding;
  const depth = ({ host, startedIn = '' }: (typeof affected)[0]): number =>
    startedIn && isWithin(host, startedIn, path) ? startedIn.length : 0;
  const { reader } = affected.reduce((best, each) => (depth(each) > depth(best) ? each : best));
  const inspection = model.inspect(reader);
  const own = inspection.findings.find(
    (each) => each.code === code && each.path === path && each.span.start === span.start,
  );
  const key = JSON.stringify([code, path, match, message]);
  return { key, inspection, finding: reader === affected[0].reader ? finding : (own ?? finding) };
}

/** Each proof assembles every skill, so a proof for each of hundreds would take minutes. */
function withSkillsJoined(tasks: readonly Task[]): Task[] {
  const covered = new Set<Finding | string>();
  // A joint fix may take only some. The others with that cause wait for the next round.
  const kindOf = ({ finding }: Task): Finding | string => finding.cause?.key ?? finding;
  const joint = [...new Set(tasks.map(({ inspection }) => inspection))].flatMap((inspection) => {
    const own = new Map(
      tasks.flatMap((task) => (task.inspection === inspection ? [[task.finding, task]] : [])),
    );
    if (own.size <= MAX_IN_VAIN) return [];
    return repairAllSkills(inspection, [...own.keys()]).flatMap((jointFix) => {
      const members = jointFix.findings?.flatMap((finding) => own.get(finding) ?? []) ?? [];
      if (members.length < MAX_IN_VAIN) return [];
      for (const member of members) covered.add(kindOf(member));
      return { ...(members[0] as Task), jointFix };
    });
  });
  return [...joint, ...tasks.filter((task) => !covered.has(kindOf(task)))];
}

/** The entries that one catalogue's limit cuts all have the same fix. */
const isCutEntry = ({ inspection, finding }: Task): boolean =>
  ['truncated', 'dropped'].includes(finding.code) &&
  fileAt(inspection.assembly, finding.path)?.role === 'listed';

const tasksIn = (model: FolderModel): Task[] =>
  withSkillsJoined(
    diagnosticsOf(model.readers.map((reader) => model.inspect(reader)))
      .filter(({ severity }) => severity === 'error' || severity === 'warning')
      .flatMap(({ occurrences }) =>
        occurrences
          .map((each) => taskFor(model, each))
          .filter((task, index) => index === 0 || !isCutEntry(task)),
      ),
  );

const rankOf = ({ disabled, grade = 'manual' }: Fix): number =>
  disabled ? GRADES.length : GRADES.indexOf(grade);

const changesNothing = ({ changes }: Fix): boolean =>
  changes.every(
    (each) =>
      !each.renamedFrom &&
      !each.isDeleted &&
      !each.isRecoded &&
      textAfter(each) === each.source?.text,
  );

/** Why no flag would have it applied. */
function whyNever({ inspection, finding }: Task, fix: Fix): string | undefined {
  const { changes, disabled, prices = [], grade = 'manual' } = fix;
  if (disabled) return disabled;
  if (prices.length > 0 && grade === 'manual') return `${capitalise(prices.join('; '))}.`;
  // That file only describes a launch, so the real prompt would not follow it.
  if (changes.some(({ path }) => path === inspection.project.path)) {
    return `It changes ${PROJECT_FILE_NAME}, which the harness does not read.`;
  }
  if (grade === 'manual') return 'It needs your judgement.';
  if (changesNothing(fix)) return 'It would change nothing.';
  const countIn = (findings: readonly Finding[]): number =>
    findings.filter(({ code, path }) => code === finding.code && path === finding.path).length;
  const isFixed =
    countIn(runRules(promptAfter(inspection, changes))) < countIn(inspection.findings);
  return isFixed ? undefined : 'It would not be enough.';
}

/** The first fix that passes the gate, at no price if one does, or else why the best does not. */
function tryAlone(model: FolderModel, plan: Plan): Attempt & Task {
  const attempts: (Attempt & Task)[] = [];
  for (const given of plan.fixes) {
    if (attempts.length > 0 && rankOf(given) >= GRADES.indexOf('manual')) break;
    const fix = gateFix(model, given);
    const whySkipped = whyNever(plan, fix);
    // The reason names the price, so the title need not.
    const attempt = { ...plan, fix: whySkipped && fix.prices?.length ? given : fix, whySkipped };
    if (!whySkipped && !fix.prices?.length) return attempt;
    attempts.push(attempt);
  }
  return attempts.find(({ whySkipped }) => !whySkipped) ?? (attempts[0] as Attempt & Task);
}

/** Whether the gate has nothing to say about the plans' best fixes, taken as one. */
function passTogether(model: FolderModel, plans: readonly Plan[]): boolean {
  const changes = plans.flatMap(({ fixes }) => fixes[0].changes);
  const grade = plans.some(({ fixes }) => fixes[0].grade === 'safe') ? 'safe' : 'unsafe';
  const gated = gateFix(model, { title: '', changes, grade });
  const isSame = gated.changes.every((each, index) => each === changes[index]);
  return !gated.disabled && gated.title === '' && gated.grade === grade && isSame;
}

/** Groups of attempts. Each group is proved on today's files, and so is not with another. */
function* judged(model: FolderModel, plans: readonly Plan[]): Generator<(Attempt & Task)[]> {
  if (plans.length <= 1) yield plans.map((plan) => tryAlone(model, plan));
  else if (passTogether(model, plans)) yield plans.map((plan) => ({ ...plan, fix: plan.fixes[0] }));
  else {
    const half = plans.length >> 1;
    yield* judged(model, plans.slice(0, half));
    yield* judged(model, plans.slice(half));
  }
}

/** The tasks' fixes, in lots that can be judged at once: by grade, and none with a file in common. */
function lotsFor(model: FolderModel, tasks: readonly Task[], allowsUnsafe: boolean): Plan[][] {
  const byGrade = { safe: [] as Plan[], unsafe: [] as Plan[] };
  const singles: Plan[][] = [];
  const taken = new Set<string>();
  const inVain = new Map<string, number>();
  const count = (key: string): unknown => inVain.set(key, (inVain.get(key) ?? 0) + 1);
  for (const task of tasks) {
    const { code } = task.finding;
    if ((inVain.get(code) ?? 0) >= MAX_IN_VAIN) continue;
    const fixes = task.jointFix ? [task.jointFix] : quickFixesFor(task.inspection, task.finding);
    const [best, ...others] = fixes.sort((a, b) => rankOf(a) - rankOf(b));
    if (LEFT_TO_A_PERSON.includes(code)) count(code);
    if (!best) continue;
    const plan: Plan = { ...task, fixes: [best, ...others] };
    const paths = best.changes.flatMap(({ path, renamedFrom = path }) =>
      [path, renamedFrom].map((each) => realPathOf(model.host, each)),
    );
    const isTaken = paths.some((path) => taken.has(path));
    if (isTaken && allowsUnsafe) count(code);
    if (isTaken || whyNever(task, best)) singles.push([plan]);
    else {
      for (const path of paths) taken.add(path);
      byGrade[best.grade as keyof typeof byGrade].push(plan);
    }
  }
  return [byGrade.safe, byGrade.unsafe, ...singles];
}

/** Yields the fixes that are applied as they are, then those that are skipped. */
export function* fixAll(first: FolderModel, options: FixAllOptions): Generator<Attempt> {
  const { allowsUnsafe, save, reopen } = options;
  const skipped = new Map<string, Attempt>();
  const applied = new Set<string>();
  /** A skipped finding gets another try once the others have had their turn. */
  let isOutOfDate = false;

  function* round(model: FolderModel): Generator<Attempt, boolean> {
    const tasks = tasksIn(model).filter(({ key }) => !skipped.has(key));
    for (const lot of lotsFor(model, tasks, allowsUnsafe)) {
      for (const group of judged(model, lot)) {
        let hasSaved = false;
        for (const { key, finding, fix, whySkipped: objection } of group) {
          const effect = JSON.stringify([
            key,
            fix.title,
            fix.changes.map((each) => each.source?.text),
          ]);
          const needsFlag = fix.grade === 'unsafe' && !allowsUnsafe;
          const whySkipped =
            objection ??
            (needsFlag ? 'Pass --unsafe-fixes to apply it.' : undefined) ??
            (applied.has(effect) ? 'It was applied, and changed nothing.' : save(fix));
          if (whySkipped)
            skipped.set(skipped.has(key) ? `${key} ${finding.span.start}` : key, {
              finding,
              fix,
              whySkipped,
            });
          else {
            applied.add(effect);
            hasSaved = true;
            yield { finding, fix };
          }
          // The rest of the group was proved with this fix in place.
          if (whySkipped && !needsFlag && group.length > 1) return true;
        }
        if (hasSaved) return true;
      }
    }
    return false;
  }

  let model = first;
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const before = applied.size;
    const isUnfinished = yield* round(model);
    if (applied.size > before) {
      isOutOfDate ||= skipped.size > 0;
      model = reopen();
    } else if (!isUnfinished) {
      if (!isOutOfDate) break;
      isOutOfDate = false;
      skipped.clear();
    }
  }
  yield* skipped.values();
}
