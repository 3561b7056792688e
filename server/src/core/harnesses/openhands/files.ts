import { encodingFault } from '../../base/files/encoding';
import type { FolderItem, Host } from '../../base/files/host';
import { displayPath, mayFollow } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { byCodePoint } from '../../base/text/order';
import type { SourceText } from '../../base/text/source';
import { intersect, subtract } from '../../base/text/spans';
import { sourceSpans, type Traced } from '../../base/text/traced';
import type { InputFile, Omission, Section } from '../../model/assembly';
import { byDesign, commonFault, explainOmissions, fault, notLoaded } from '../../model/input-file';
import { wholeOf } from './python-text';

/** The machine, and the opened folder that titles start from. */
export interface Site {
  readonly host: Host;
  readonly folder: string;
}

/** Some of the prompt, with its files. They are described at once, so that a skill's can be memoized. */
export interface AssembledPart {
  readonly sections: readonly Section[];
  readonly files: readonly InputFile[];
}

interface Named extends Pick<InputFile, 'path' | 'title' | 'role'> {
  readonly source?: SourceText;
}

export interface Readable extends Named {
  readonly source: SourceText;
  readonly error?: undefined;
}

/** It has a `source` when only its encoding is at fault. */
export interface Unreadable extends Named {
  readonly error: string;
}

/** Reads strict UTF-8, as OpenHands does. `undefined` when nothing is there. */
export function openFile({ host, folder }: Site, path: string): Readable | Unreadable | undefined {
  const source = readText(host, path);
  if (!source) return undefined;
  const named = { path, title: displayPath(host, folder, path), role: 'instructions' } as const;
  if ('error' in source) return { ...named, error: source.error };
  const error = source.isUtf8 ? undefined : encodingFault(source);
  return error === undefined ? { ...named, source } : { ...named, source, error };
}

/** In Python's order. Empty when the folder leads out of an untrusted workspace. */
export const listFolder = (host: Host, folder: string): FolderItem[] =>
  host.files.stat(folder) && mayFollow(host, folder, folder)
    ? host.files.list(folder).toSorted((a, b) => byCodePoint(a.name, b.name))
    : [];

/** Left out in a way that the user probably meant. */
export const skipped = (file: Named, reason: string): InputFile =>
  notLoaded(file, byDesign(reason));

export const faulty = (file: Named, reason: string): InputFile => notLoaded(file, fault(reason));

/** Lost with the other files that have this reason. */
export const spoilt = (file: Named, reason: string): InputFile =>
  notLoaded(file, commonFault(reason));

export const sentFile = (
  { path, title, role, source }: Readable,
  body: Traced,
  causes: readonly Omission[] = [],
): InputFile => ({
  path,
  title,
  role,
  source,
  status: 'whole',
  omissions: explainOmissions(source, sourceSpans(body), causes),
});

export const joinAssembled = (parts: readonly AssembledPart[]): AssembledPart => ({
  sections: parts.flatMap(({ sections }) => sections),
  files: parts.flatMap(({ files }) => files),
});

/** Only what both uses of a file leave out is left out. */
function sentTwice(first: InputFile, second: InputFile): InputFile {
  const spansOf = ({ omissions }: InputFile) => omissions.map(({ span }) => span);
  const whole = wholeOf(first.source ?? { text: '' });
  const kept = subtract([whole], intersect(spansOf(first), spansOf(second)));
  const causes = first.omissions.filter(({ reason }) => reason !== 'white-space');
  return { ...first, omissions: explainOmissions(first.source, kept, causes) };
}

/** A path can be reached twice, as when the project is the home folder. Its best fate counts. */
export function onePerPath(files: readonly InputFile[]): InputFile[] {
  const byPath = new Map<string, InputFile>();
  for (const file of files) {
    const known = byPath.get(file.path);
    if (!known) byPath.set(file.path, file);
    else if (file.status === 'not-loaded') continue;
    else byPath.set(file.path, known.status === 'not-loaded' ? file : sentTwice(known, file));
  }
  return [...byPath.values()];
}
