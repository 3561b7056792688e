// What is new since an earlier state of the files, and what that comes to for each agent.
import type { Inspection } from '../analysis/rules';
import { tokensOf } from '../analysis/tokens';
import { sum } from '../base/sum';
import { totalLength } from '../base/text/spans';
import { diagnosticsOf, type PromptDiagnostic } from '../engine/diagnostics';
import { readerKey } from '../engine/folder-model';
import { SEVERITIES, type Finding } from '../model/finding';
import { omitted } from '../model/input-file';
import { fileAt } from '../model/queries';
import { describeReader } from './checked';
import { promptFigure, type Figure } from './figures';

/** The earlier path of each file that has been renamed, by its later one. */
export type Renames = ReadonlyMap<string, string>;

/** Positions, figures and names shift with any edit, so they do not make a finding new. */
function keyOf({ code, path, match, cause }: Finding, renames?: Renames): string {
  const paths = [path, cause?.item.path].map((each) => (each && renames?.get(each)) ?? each);
  return JSON.stringify([code === 'dropped' ? 'truncated' : code, match, ...paths]);
}

/** How bad it is, for a finding that can grow worse. */
function extentOf({ assembly }: Inspection, { code, path, overrun }: Finding): number {
  const file = code === 'truncated' || code === 'dropped' ? fileAt(assembly, path) : undefined;
  if (!file) return overrun?.excess ?? 0;
  const budget = file.cutBy ?? file.budget;
  // What a harness keeps of a cut file varies with its wording, so it is the overspend that counts.
  return budget ? budget.used - budget.limit.value : totalLength(omitted(file, 'limit'));
}

/** Those that the earlier prompts did not have, or had less badly. */
export function newFindings(
  earlier: readonly Inspection[],
  later: Inspection,
  renames?: Renames,
): Finding[] {
  const known = earlier.map((prompt) => {
    const byKey = new Map<string, Finding[]>();
    for (const finding of prompt.findings)
      byKey.set(keyOf(finding), [...(byKey.get(keyOf(finding)) ?? []), finding]);
    return { prompt, byKey };
  });
  const seen = new Map<string, number>();
  return later.findings.filter((finding) => {
    const key = keyOf(finding, renames);
    const index = seen.get(key) ?? 0;
    seen.set(key, index + 1);
    return !known.some(({ prompt, byKey }) => {
      const old = byKey.get(key)?.[index];
      const isAsSevere =
        old && SEVERITIES.indexOf(old.severity) <= SEVERITIES.indexOf(finding.severity);
      return isAsSevere && extentOf(prompt, old) >= extentOf(later, finding);
    });
  });
}

/** A reader that is new, such as one started in a new folder, inherits what its harness had. */
function earlierPrompts(
  before: readonly Inspection[],
  { reader, harness }: Inspection,
): Inspection[] {
  const key = readerKey(reader);
  const same = before.find((each) => readerKey(each.reader) === key);
  return same ? [same] : before.filter((each) => each.harness === harness);
}

export function diagnosticsSince(
  before: readonly Inspection[],
  after: readonly Inspection[],
  renames: Renames,
): PromptDiagnostic[] {
  return diagnosticsOf(
    after.map((prompt) => ({
      ...prompt,
      findings: newFindings(earlierPrompts(before, prompt), prompt, renames),
    })),
  );
}

export interface AgentChange {
  readonly name: string;
  /** Absent when it had no prompt then, or there is no earlier state. */
  readonly before?: Figure;
  readonly after: Figure;
  /** Characters that limits cut now and did not then, at worst among its working folders. */
  readonly newlyCut: number;
}

const cutIn = (prompt: Inspection, path: string): number => {
  const file = fileAt(prompt.assembly, path);
  return file ? totalLength(omitted(file, 'limit')) : 0;
};

export function agentChanges(
  before: readonly Inspection[],
  after: readonly Inspection[],
  renames?: Renames,
): AgentChange[] {
  const byReader = new Map(before.map((prompt) => [readerKey(prompt.reader), prompt]));
  const tops = after.filter(({ reader }) => !reader.startedIn && !reader.session);
  return tops.map((top) => {
    const earlier = byReader.get(readerKey(top.reader));
    const cuts = after
      .filter(({ workspace }) => workspace === top.workspace)
      .map((prompt) => {
        const then = earlierPrompts(before, prompt);
        return sum(
          prompt.assembly.files.map(({ path }) =>
            Math.max(
              0,
              cutIn(prompt, path) -
                Math.max(0, ...then.map((old) => cutIn(old, renames?.get(path) ?? path))),
            ),
          ),
        );
      });
    // Both sides count alike, even if the model has changed.
    const { tokenizer } = tokensOf(top);
    return {
      name: describeReader(top),
      before: earlier && promptFigure({ ...earlier, tokenizer }),
      after: promptFigure(top),
      newlyCut: Math.max(0, ...cuts),
    };
  });
}
