import { trialNotes, type ResolvedPrompt } from '../../contract/harness';
import { disabledFix, type FileEdit, type Fix } from '../../model/fix';

export const PLAN_TITLE = 'Apply the cache plan';

/** A cache plan as a fix for the gate. One that suits a trial limit says nothing of the real prompt. */
export function planAsFix(prompt: ResolvedPrompt, changes: readonly FileEdit[]): Fix {
  const [trial] = trialNotes(prompt);
  return trial ? disabledFix(PLAN_TITLE, trial) : { title: PLAN_TITLE, changes };
}
