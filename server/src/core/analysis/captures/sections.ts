import { explainOmissions } from '../../model/input-file';
import type {
  Assembly,
  FileSection,
  InputFile,
  Section,
  TextSection,
  Zone,
} from '../../model/assembly';
import { fileAt, sentSpans } from '../../model/queries';
import { fromSource, textOf } from '../../base/text/traced';

export const capturedText = (zone: Zone, title: string, text: string): TextSection => ({
  kind: 'text',
  zone,
  title,
  opening: '',
  text,
  closing: '',
  isCaptured: true,
});

export const marker = (zone: Zone, text: string): TextSection => ({
  ...capturedText(zone, text, text),
  isMarker: true,
});

/** A section for each heading of the first two levels. Line ends join them back into the text. */
export const splitAtHeadings = (zone: Zone, firstTitle: string, text: string): TextSection[] =>
  (text === '' ? [] : text.split(/\n(?=##? \S)/)).map((part) =>
    capturedText(zone, /^##? (.+)/.exec(part)?.[1] ?? firstTitle, part),
  );

/** A file's text as it was in a captured prompt. */
export const formerFile = (
  place: Omit<FileSection, 'kind' | 'body'>,
  text: string,
): FileSection => ({
  ...place,
  kind: 'file',
  body: fromSource(text, { start: 0, end: text.length }),
});

/** The files of `formerFile` sections. All that is known of each is what was sent. */
export function formerFiles(sections: readonly Section[], today: Assembly): InputFile[] {
  const byPath = new Map(
    sections.flatMap((section) => (section.kind === 'file' ? [[section.path, section]] : [])),
  );
  return Array.from(byPath.values(), ({ path, body, catalogue }) => ({
    path,
    title:
      fileAt(today, path)?.title ??
      path
        .split(/[\\/]/)
        .slice(catalogue ? -2 : -1)
        .join('/'),
    role: fileAt(today, path)?.role ?? (catalogue ? 'listed' : 'instructions'),
    source: { text: textOf(body), isUtf8: true },
    status: 'whole',
    omissions: [],
  }));
}

/** A captured prompt as an assembly, in the manner of today's. It has no limits to speak of. */
export function formerAssembly(
  today: Assembly,
  parts: Pick<Assembly, 'sections'> & Partial<Assembly>,
): Assembly {
  const { separator, boundary } = today;
  const files = parts.files ?? formerFiles(parts.sections, today);
  const assembly = { separator, boundary, pools: [], caveats: [], ...parts, files };
  return {
    ...assembly,
    files: files.map((file) => ({
      ...file,
      omissions: explainOmissions(file.source, sentSpans(assembly, file.path), [], 'markup'),
    })),
  };
}
