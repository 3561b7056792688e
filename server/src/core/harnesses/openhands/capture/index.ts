import { formerPrompt } from '../../../analysis/captures/former';
import type { Captured, CaptureSupport, CaptureMatch, Mismatch } from '../../../model/capture';
import { capturedText } from '../../../analysis/captures/sections';
import type { ReadFailure } from '../../../base/files/read-text';
import type { Assembly, Section } from '../../../model/assembly';
import { listOf } from '../../../base/text/wording';
import { EVENTS } from './event';
import { parseCapture, type CapturedBlocks } from './parse';

const HOW_TO =
  "Choose a saved conversation's first event as the capture: events/event-00000-….json in its folder.";
const CAVEAT =
  "The static block's built-in sections are those of the captured launch, whatever the options say.";
/** Tags included. Nothing but its length tells the stock text from a SOUL.md that is gone since. */
const STOCK_SOUL_LENGTH = 112;

const tagOf = ({ opening = '' }: Section): string | undefined => /^<(\w+)>/.exec(opening)?.[1];

/** The capture knows the launch better than the options do, so its list of sections wins. */
function staticBlock({ stable }: CapturedBlocks, today: readonly Section[]): readonly Section[] {
  const own = today.filter(({ kind }) => kind !== 'builtin');
  if (own.length === today.length) return today;
  const merged = stable.map((section) => {
    const isFormerSoul = section.title === 'SOUL' && section.text.length !== STOCK_SOUL_LENGTH;
    return (isFormerSoul ? today : own).find((each) => tagOf(each) === section.title) ?? section;
  });
  return own.every((section) => merged.includes(section)) ? merged : today;
}

function introduced({ introductions }: CapturedBlocks, section: Section): Section {
  if (section.kind !== 'builtin') return section;
  const { zone, title, joiner, opening = '', closing = '' } = section;
  const text = introductions.get(title);
  if (text === undefined) return section;
  return { ...capturedText(zone, title, text), joiner, opening, closing };
}

function mismatchesOf(
  { stable, introductions }: CapturedBlocks,
  { sections }: Assembly,
): Mismatch[] {
  const todays = sections.flatMap((section) => tagOf(section) ?? []);
  const captured = [...stable.map(({ title }) => title), ...introductions.keys()];
  const lacking = todays.filter((tag) => !captured.includes(tag));
  const extra = [...introductions.keys()].filter((tag) => !todays.includes(tag));
  return [
    lacking.length > 0 && `it lacks ${listOf(lacking, 3)}`,
    extra.length > 0 && `it has ${listOf(extra)}, which today's files and options do not give`,
  ].flatMap((reason) => (reason ? { of: 'config', reason } : []));
}

function matchCapture(captured: Captured, today: Assembly): CaptureMatch | ReadFailure {
  const parts = parseCapture(captured);
  if (!parts) return { error: "it has none of the tags of OpenHands' prompt" };
  const inZone = (zone: Section['zone']) => today.sections.filter((each) => each.zone === zone);
  const sections = [
    ...staticBlock(parts, inZone('stable')),
    ...inZone('volatile').map((section) => introduced(parts, section)),
  ];
  const merged = { ...today, sections, caveats: [...today.caveats, CAVEAT] };
  return {
    mismatches: mismatchesOf(parts, today),
    withTodaysFiles: () => merged,
    asCaptured: () => formerPrompt(parts.captured, merged),
  };
}

export const captureSupport = (today: Assembly): CaptureSupport => ({
  howTo: HOW_TO,
  selectors: () => [EVENTS],
  fit: (captured) => matchCapture(captured, today),
});
