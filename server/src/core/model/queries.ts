import type { SourceText } from '../base/text/source';
import type { Assembly, FileSection, InputFile, Zone } from './assembly';
import type { Location, Span } from '../base/text/spans';
import { memoize } from '../base/memoize';
import { spansOfPieces, type Piece } from '../base/text/traced';

/** What one section holds of one file: its own, or one that it imports. */
export interface Contribution {
  readonly section: FileSection;
  readonly pieces: readonly Piece[];
}

const contributionsByPath = memoize(({ sections }: Assembly) => {
  const contributions = new Map<string, Contribution[]>();
  for (const section of sections) {
    if (section.kind !== 'file') continue;
    const byPath = new Map<string, Piece[]>([[section.path, []]]);
    for (const piece of section.body) {
      const path = piece.path ?? section.path;
      const pieces = byPath.get(path) ?? [];
      byPath.set(path, pieces);
      pieces.push(piece);
    }
    for (const [path, pieces] of byPath)
      contributions.set(path, [...(contributions.get(path) ?? []), { section, pieces }]);
  }
  return contributions;
});

const filesByPath = memoize(
  ({ files }: Assembly) => new Map(files.map((file) => [file.path, file])),
);

export const fileAt = (assembly: Assembly, path: string): InputFile | undefined =>
  filesByPath(assembly).get(path);

/** In prompt order. */
export const contributionsOf = (assembly: Assembly, path: string): readonly Contribution[] =>
  contributionsByPath(assembly).get(path) ?? [];

/** The parts of a file that reach the model, in one zone or in any. */
export const sentSpans = (assembly: Assembly, path: string, zone?: Zone): Span[] =>
  spansOfPieces(
    contributionsOf(assembly, path).flatMap(({ section, pieces }) =>
      (zone ?? section.zone) === section.zone ? pieces : [],
    ),
  );

/** The files that leave nothing in the prompt, not even a marker. */
export const unsentFiles = (assembly: Assembly): InputFile[] =>
  assembly.files.filter(
    ({ path, parent, status }) =>
      contributionsOf(assembly, path).length === 0 && !(parent && status === 'whole'),
  );

const importsByPath = memoize(({ files }: Assembly) => {
  const imports = new Map<string, InputFile[]>();
  for (const file of files) {
    if (file.parent === undefined || file.status === 'not-loaded') continue;
    const siblings = imports.get(file.parent) ?? [];
    imports.set(file.parent, siblings);
    siblings.push(file);
  }
  return imports;
});

export const importsOf = (assembly: Assembly, path: string): readonly InputFile[] =>
  importsByPath(assembly).get(path) ?? [];

/** The line that makes the split when a user's file holds it; `undefined` where none does. */
export const markerOf = ({ boundary }: Assembly): string | undefined =>
  boundary?.worksInFiles ? boundary.line : undefined;

/** The boundary line, if it is in that file. */
export const boundaryIn = ({ boundary }: Assembly, path: string): Location | undefined =>
  boundary?.origin?.path === path ? boundary.origin : undefined;

export type SentFile = InputFile & { readonly source: SourceText };

/** The user's instruction files of which some text is sent. */
export const sentInstructions = memoize(({ files }: Assembly) =>
  files.filter(
    (file): file is SentFile =>
      file.role === 'instructions' &&
      file.source !== undefined &&
      (file.status === 'whole' || file.status === 'truncated'),
  ),
);
