import { displayPath } from '../files/paths';
import type { Finding } from '../finding';
import type { Inspection } from '../inspect';
import { PROJECT_FILE_NAME } from '../project-file';
import { runRules } from '../rules';
import { curesOf } from '.';
import type { Fix } from './fix';
import { whyLinesLost } from './kept-lines';
import { subjectAfter, tryOut } from './proof';

/** Each fix cures a finding, but may bring another. This bounds a cycle of them. */
const MOST_FIXES = 500;

/** A fix that was applied, or one that was not, and why. */
export interface Attempt {
  readonly finding: Finding;
  readonly fix: Fix;
  /** A sentence. Absent when it was applied. */
  readonly whySkipped?: string;
}

function whyUnsafe(inspection: Inspection, finding: Finding, fix: Fix): string | undefined {
  const { changes, disabled, isPreferred, isRewording } = fix;
  if (isRewording) return 'It rewrites a line, which needs your judgement.';
  const fault = disabled ?? whyLinesLost(tryOut(inspection, changes));
  if (fault) return fault;
  // That file only describes a launch, so the real prompt would not follow it.
  if (changes.some(({ path }) => path === inspection.project.path)) {
    return `It changes ${PROJECT_FILE_NAME}, which the harness does not read.`;
  }
  if (!isPreferred) return 'It needs your judgement.';

  const left = runRules(subjectAfter(inspection, changes));
  const growth = (matches: (each: Finding) => boolean): number =>
    left.filter(matches).length - inspection.findings.filter(matches).length;
  if (growth(({ code }) => code === 'secret-in-prompt') > 0) {
    return 'It would send what looks like a credential.';
  }
  const isCured = growth(({ code, path }) => code === finding.code && path === finding.path) < 0;
  return isCured ? undefined : 'It would not be enough.';
}

/** Why a fix that is safe for one launch is not for another, which shares its files. */
export function whyAnotherLoses(other: Inspection, { changes }: Fix): string | undefined {
  const { host, harness, workspace, startedIn } = other;
  const loss = whyLinesLost(tryOut(other, changes));
  const place = startedIn ? ` started in ${displayPath(host, workspace.folder, startedIn)}` : '';
  return loss && `It does not suit ${harness.name}${place}. ${loss}`;
}

/** The first safe fix; else the one that came nearest. `undefined` when the finding has none. */
function bestAttempt(inspection: Inspection, finding: Finding): Attempt | undefined {
  const rank = ({ disabled, isPreferred }: Fix): number => (disabled ? 2 : isPreferred ? 0 : 1);
  let nearest: Attempt | undefined;
  for (const fix of curesOf(inspection, finding).sort((a, b) => rank(a) - rank(b))) {
    const attempt = { finding, fix, whySkipped: whyUnsafe(inspection, finding, fix) };
    if (!attempt.whySkipped) return attempt;
    nearest ??= attempt;
  }
  return nearest;
}

const keyOf = ({ code, path, match, message }: Finding): string =>
  JSON.stringify([code, path, match, message]);

/**
 * Cures errors and warnings one at a time, with fixes that leave every kind of session each line
 * that it has, until no such fix is left. Yields those applied as they are, then those skipped.
 * `save` gives a reason when it declines.
 */
export function* fixSafely(
  inspectNow: () => Inspection,
  save: (fix: Fix) => string | undefined,
): Generator<Attempt> {
  // Proofs are slow, so a finding that had no safe fix waits until the others have had their turn.
  const passedOver = new Set<string>();
  const isWaiting = (finding: Finding): boolean => passedOver.has(keyOf(finding));
  for (let count = 0; count < MOST_FIXES; count++) {
    const inspection = inspectNow();
    const findings = inspection.findings
      .filter(({ severity }) => severity === 'error' || severity === 'warning')
      .sort((a, b) => Number(isWaiting(a)) - Number(isWaiting(b)));
    const skipped: Attempt[] = [];
    let applied: Attempt | undefined;
    for (const finding of findings) {
      const attempt = bestAttempt(inspection, finding);
      const whySkipped = attempt && (attempt.whySkipped ?? save(attempt.fix));
      if (attempt && !whySkipped) {
        applied = attempt;
        break;
      }
      passedOver.add(keyOf(finding));
      if (attempt) skipped.push({ ...attempt, whySkipped });
    }
    if (!applied) return yield* skipped;
    yield applied;
  }
}
