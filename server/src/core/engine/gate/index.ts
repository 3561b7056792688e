// The one gate that every fix passes, when it is offered and again when it is applied. A provider
// proves that its fix works for one reader; this proves that it harms none.
import { displayPath, isReallyWithin } from '../../base/files/paths';
import { redact } from '../../base/syntax/secrets';
import { withNotes, type Fix, type Grade } from '../../model/fix';
import type { FolderModel } from '../folder-model';
import { checkPlaces } from './places';
import { checkPointers } from './pointers';
import { checkPrivacy } from './privacy';
import { checkPrompts } from './prompts';
import type { GateContext } from './verdict';

/** Those that add edits come first, so that the others see them too. */
const CHECKS = [checkPointers, checkPrivacy, checkPlaces, checkPrompts];

/**
 * The fix as it may be applied: disabled with the reason; or with the edits that it needs besides,
 * its price in the title and its grade lowered to match. Passing it again changes nothing.
 */
export function gateFix(given: FolderModel, fix: Fix): Fix {
  if (fix.disabled) return fix;
  const model = given.unnarrowed;
  const { host } = model;
  const { root } = model.options;
  const context: GateContext = { model, host, shown: (path) => displayPath(host, root, path) };
  let { changes, warning } = fix;
  const notes: string[] = [];
  const prices: string[] = [];
  let isManual = false;
  for (const check of CHECKS) {
    const verdict = check(context, changes);
    if (verdict.refusal) return { ...fix, changes: [], disabled: redact(verdict.refusal) };
    changes = verdict.changes ?? changes;
    warning = verdict.warning ?? warning;
    notes.push(...(verdict.notes ?? []));
    prices.push(...(verdict.prices ?? []).map(redact));
    isManual ||= !!verdict.prices?.length && !verdict.isExchange;
  }
  const isPlain =
    notes.length + prices.length === 0 &&
    changes.every(({ path }) => isReallyWithin(host, root, path));
  const grade: Grade | undefined = isManual
    ? 'manual'
    : fix.grade === 'safe' && !isPlain
      ? 'unsafe'
      : fix.grade;
  const title = redact(withNotes(fix.title, [...prices, ...notes]));
  return { ...fix, title, changes, grade, prices, warning };
}
