import { tokensOf } from '../../analysis/tokens';
import { trialNotes } from '../../contract/harness';
import { reportDiagnostic } from '../report';
import { newFindings } from '../since';
import type { Inspection } from '../../analysis/rules';
import { fingerprintOf, hasPlaceholders, renderPrompt } from '../../model/render';
import { withHistory } from '../../engine/inspect';
import type { Against } from './against';
import { migrationOutcome } from './migration';
import { comparePrompts } from './prompts';
import {
  inSession,
  sinceCapture,
  sinceRevision,
  underHarness,
  type Revision,
  type Side,
  type Sides,
} from './sides';
export { parseAgainst } from './against';
export { offersFor, type Offer } from './offers';
export type { Revision } from './sides';
import type { ComparedPrompt, Comparison } from './comparison';

const describe = ({ label, inspection }: Side): ComparedPrompt => ({
  label,
  harness: { id: inspection.harness.id, version: inspection.discovery.release.version },
  session: inspection.session,
  fingerprint: fingerprintOf(inspection),
  text: renderPrompt(inspection, 'whole'),
});

/** Only today has a history, which is no reason for a finding to look new. */
const plain = (side: Inspection): Inspection =>
  side.history ? withHistory(side, undefined) : side;

function sidesOf(
  today: Inspection,
  against: Against,
  revisionAt: (ref: string) => Revision,
): Sides {
  switch (against.kind) {
    case 'git':
      return sinceRevision(today, revisionAt(against.ref));
    case 'harness':
      return underHarness(today, against.choice);
    case 'session':
      return inSession(today, against.session);
    case 'capture':
      return sinceCapture(today, against.path);
  }
}

const HIDDEN_TEXT =
  'Built-in text is known only by name and size, so a change in its wording is not seen.';

const unsizedNote = ({ label, inspection }: Side): string[] =>
  tokensOf(inspection).isPartial
    ? [`The totals for ${label} leave out built-in text of unknown size.`]
    : [];

/**
 * A revision or a capture is the past, so today's prompt is `after`. Another harness or session is
 * a question about a change, so today's is `before`. Throws `ChoiceError`.
 */
export function compare(
  today: Inspection,
  against: Against,
  revisionAt: (ref: string) => Revision,
): Comparison {
  const sides = sidesOf(today, against, revisionAt);
  const [before, after] = [sides.before.inspection, sides.after.inspection];
  const hidesText =
    (against.kind === 'harness' || against.kind === 'session') &&
    hasPlaceholders(after.assembly, 'whole');
  // Both sides count alike, even for two models.
  const { tokenizer } = after;
  return {
    before: describe(sides.before),
    after: describe(sides.after),
    tokenizer,
    ...comparePrompts(before.tokenizer === tokenizer ? before : { ...before, tokenizer }, after),
    diagnostics: newFindings([plain(before)], plain(after))
      .filter(({ severity }) => severity !== 'hint')
      .map((each) => reportDiagnostic(after.host, each)),
    migration: against.kind === 'harness' ? migrationOutcome(after) : null,
    notes: [
      ...trialNotes(today),
      ...sides.notes,
      ...(hidesText ? [HIDDEN_TEXT] : []),
      ...unsizedNote(sides.before),
      ...unsizedNote(sides.after),
    ],
  };
}
