import type { Assembly, BuiltinSection, TextSection } from '../../model/assembly';
import { areOtherZones, type Change, type HeadingChange } from './headings';

type Other = BuiltinSection | TextSection;

/** All that is known of its text. */
export const contentOf = (section: Other): string =>
  section.kind === 'text'
    ? section.text
    : JSON.stringify([section.title, section.estimatedTokens, section.variant]);

function byTitle({ sections }: Assembly): Map<string, Other[]> {
  const titled = new Map<string, Other[]>();
  for (const section of sections) {
    if (section.kind === 'file' || (section.kind === 'text' && section.isMarker)) continue;
    titled.set(section.title, [...(titled.get(section.title) ?? []), section]);
  }
  return titled;
}

function changeOf(before: Other[] = [], after: Other[] = []): Change | undefined {
  if (!after[0]) return 'lost';
  if (!before[0]) return 'gained';
  if (areOtherZones(before[0].zone, after[0].zone)) return 'moved';
  return before.map(contentOf).join() === after.map(contentOf).join() ? undefined : 'changed';
}

/** The changes in what comes from no file: built-in text, and the values of options. */
export function otherChanges(before: Assembly, after: Assembly): HeadingChange[] {
  const [earlier, later] = [byTitle(before), byTitle(after)];
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((title) => {
    const change = changeOf(earlier.get(title), later.get(title));
    return change ? [{ title, change }] : [];
  });
}
