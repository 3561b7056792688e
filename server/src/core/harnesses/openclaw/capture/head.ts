// A captured prompt up to the first file, where all is the harness's but entries of the catalogue.
import { marker, splitAtHeadings } from '../../../analysis/captures/sections';
import type { TextSection, Zone } from '../../../model/assembly';
import { FILE_NAMES } from '../releases';
import { CLOSING, OPENING } from '../skills/catalogue';

const NAMES = FILE_NAMES.join('|').replaceAll('.', '\\.');
/** Its groups are the path, the folder and the name. */
export const FILE_HEADING = new RegExp(`^## ((?:(.*)[\\\\/])?(${NAMES}))$`, 'gm');
const WRAPPER_TAG = /(?:^|\n)(<!-- \/?openclaw:attempt:[A-Z]+ -->)(?:\n|$)/;

export interface Entry {
  /** Escaped, as the catalogue has them. */
  readonly name: string;
  readonly location: string;
  readonly text: string;
}

export interface Head {
  /** Up to the catalogue, or all of it when there is none. */
  readonly before: readonly TextSection[];
  readonly entries?: readonly Entry[];
  readonly after: readonly TextSection[];
  /** Where the first file's heading starts; the text's length when there is no file. */
  readonly end: number;
}

/** A run of the harness's own text, by heading and wrapper tag. */
export const ownSections = (zone: Zone, firstTitle: string, text: string): TextSection[] =>
  text
    .split(WRAPPER_TAG)
    .flatMap((part, index) =>
      index % 2 === 1 ? marker(zone, part) : splitAtHeadings(zone, firstTitle, part),
    );

function firstFile(text: string, from: number): number {
  const at = text.slice(from).search(FILE_HEADING);
  return at === -1 ? text.length : from + at;
}

export const entryOf = (text: string): Entry => ({
  text,
  name: /<name>([^<]*)/.exec(text)?.[1] ?? '',
  location: /<location>([^<]*)/.exec(text)?.[1] ?? '',
});

export function readHead(text: string, zone: Zone): Head {
  const upTo = (end: number): number => (end < text.length ? Math.max(0, end - 1) : end);
  const opening = text.indexOf(`\n${OPENING}`);
  const closing = opening === -1 ? -1 : text.indexOf(CLOSING, opening);
  const first = firstFile(text, 0);
  if (closing === -1 || first < opening) {
    const before = ownSections(zone, 'Identity line', text.slice(0, upTo(first)));
    return { before, after: [], end: first };
  }
  // A description may hold any line but a tag, so files are looked for only past the catalogue.
  const end = firstFile(text, closing);
  const listed = text.slice(opening + 1 + OPENING.length, closing);
  return {
    before: ownSections(zone, 'Identity line', text.slice(0, opening)),
    entries: listed ? listed.split(/\n(?= *<skill>)/).map(entryOf) : [],
    after: ownSections(
      zone,
      'After the skills',
      text.slice(closing + CLOSING.length + 1, upTo(end)),
    ),
    end,
  };
}
