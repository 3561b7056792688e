// One skill's line in the list, cut to the length that an entry may have.
import { memoize } from '../../../base/memoize';
import { sum } from '../../../base/sum';
import type { SourceText } from '../../../base/text/source';
import type { Span } from '../../../base/text/spans';
import { generated, type Piece, type Traced } from '../../../base/text/traced';
import { splitValue, tracedValue, type WrittenText } from '../../../toolkit/skills-list';
import { standIn } from '../builtins';
import { fieldsOf } from './fields';
import type { Found } from './search';
import { displayWidth } from './width';

const UNDESCRIBED = { skill: 'Skill', command: 'Custom command', subagent: '' };
const NESTED_NOTE = standIn('note on its folder', 20);

/** A skill or a command, as it is offered. */
export interface Offer extends Found {
  /** Its other name, which follows in brackets. */
  readonly alias?: string;
  /** The length of the sentence that Claude Code adds to a subfolder's skill. */
  readonly noteLength?: number;
}

/** The note names the folder twice. Where a skill at the top has the same name, it names that too. */
export const noteLengthFor = (folder: string, clashingName?: string): number =>
  2 * folder.length + (clashingName === undefined ? 60 : 96 + clashingName.length);

/** All that follows the name. */
export interface Description {
  readonly body: Traced;
  readonly width: number;
  /** Before any cut. */
  readonly length: number;
  /** What the cut takes. */
  readonly lost: readonly Span[];
  /** Where all of it is written. */
  readonly spans: readonly Span[];
}

interface Part {
  readonly sent: string;
  readonly value?: WrittenText;
  /** What is shown in place of the vendor's words. */
  readonly standIn?: string;
}

const partOf = (value: WrittenText): Part => ({
  value,
  sent: value.text.replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
});

function partsOf({ source, kind, noteLength }: Offer): Part[] {
  const { description, whenToUse } = fieldsOf(source);
  const note = noteLength && { sent: ` (${'.'.repeat(noteLength)})`, standIn: ` (${NESTED_NOTE})` };
  return [
    description ? partOf(description) : { sent: UNDESCRIBED[kind] },
    ...(note ? [note] : []),
    ...(whenToUse ? [{ sent: ' - ' }, partOf(whenToUse)] : []),
  ];
}

function describe(offer: Offer, most: number): Description {
  const parts = partsOf(offer);
  const length = sum(parts.map(({ sent }) => sent.length));
  const isCut = length > most;
  const [body, lost]: [Piece[], Span[]] = [[], []];
  let room = isCut ? most - 1 : length;
  let width = Number(isCut);
  for (const { sent, value, standIn: shown } of parts) {
    const kept = sent.slice(0, room);
    room -= kept.length;
    width += displayWidth(kept);
    if (!value) body.push(...generated(kept && (shown ?? kept)));
    else if (kept === sent) body.push(...tracedValue(value, sent));
    else {
      const split = splitValue(offer.source, value, kept.replace(/&[lg]t;|&[lg]?t?$/g, '.').length);
      body.push(...tracedValue(split.kept, kept));
      lost.push(split.lost);
    }
  }
  const spans = parts.flatMap(({ value }) => value?.span ?? []);
  return { body: [...body, ...generated(isCut ? '…' : '')], width, length, lost, spans };
}

const described = memoize<SourceText, Map<string, Description>>(() => new Map());

/** Worked out once for each text, however many folders list it. */
export function descriptionOf(offer: Offer, most: number): Description {
  const [known, key] = [described(offer.source), `${offer.kind} ${offer.noteLength} ${most}`];
  const description = known.get(key) ?? describe(offer, most);
  known.set(key, description);
  return description;
}
