// For taking a real prompt apart, where a harness sends it as several parts.
import { formerFile, splitAtHeadings } from '../analysis/captures/sections';
import type { FileSection, TextSection } from '../model/assembly';
import type { Captured, RequestPart } from '../model/capture';
import { fileSection, textSection, type Placement } from './sections';

/** The fields of a capture that hold its text. `parts` must be free of the conversation. */
export const textOfParts = (parts: readonly RequestPart[]): Pick<Captured, 'blocks' | 'parts'> => ({
  parts,
  blocks: [parts.map(({ text }) => text).join('\n\n')],
});

/** The harness's own text, as a capture has it. */
export const capturedSection: typeof textSection = (place, title, text, details) =>
  textSection(place, title, text, { isCaptured: true, ...details });

/** The same with a section for each heading, whatever the assembly's separator is. */
export const headedSections = (place: Placement, firstTitle: string, text: string): TextSection[] =>
  splitAtHeadings('unknown', firstTitle, text).map((part, index) =>
    capturedSection(place, part.title, part.text, index > 0 ? { joiner: '\n' } : {}),
  );

/** A file's text, or its entry in a list, as it was sent. */
export const sentFile = (
  place: Placement,
  path: string,
  text: string,
  details?: Parameters<typeof fileSection>[3],
): FileSection => formerFile(fileSection(place, path, [], details), text);
