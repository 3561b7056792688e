import { invalidConfig, type Finding } from '../../finding';
import type { Launch } from '../../harness';
import type { Location } from '../../model';
import type { Traced } from '../../text/traced';
import { openFile, sentFile, type Part, type Readable, type Site } from './files';
import { optionsOf } from './options';

/** The text of an option itself. */
export interface InlineText {
  readonly kind: 'inline';
  /** The option's name, then the key within it if there is one. */
  readonly keys: readonly string[];
  readonly text: string;
  readonly origin: Location;
  /** False when it is set anywhere but in the project file. */
  readonly isEditable: boolean;
}

/** Text that the user hands to OpenHands at launch. */
export type GivenText = InlineText | (Readable & { readonly kind: 'file' });

/** What reading the options needs, and where it reports. */
export interface Reading extends Site {
  readonly launch: Launch;
  readonly findings: Finding[];
}

export function inlineText(launch: Launch, text: string, name: string, key?: string): InlineText {
  const { path, span, isInFile } = launch.locateOption(name);
  const keys = key === undefined ? [name] : [name, key];
  return { kind: 'inline', keys, text, origin: { path, span }, isEditable: isInFile };
}

/** The file that an option names, or a finding that says why not. */
export function namedFile(reading: Reading, name: string, written: string): Readable | undefined {
  const { launch, findings } = reading;
  const file = openFile(reading, launch.resolveOption(name, written));
  if (file && file.error === undefined) return file;
  const message = `The option ${name} names ${written}, which cannot be used: ${file?.error ?? 'it does not exist'}.`;
  findings.push(invalidConfig(launch.locateOption(name), message));
  return undefined;
}

/** An option's text, given inline or by its `_file` twin. The nearer choice wins, as for any option. */
export function givenText(
  reading: Reading,
  name: 'system_prompt' | 'system_message_suffix',
): GivenText | undefined {
  const { launch, findings } = reading;
  const twin = `${name}_file` as const;
  const { [name]: text, [twin]: written } = optionsOf(launch);
  const inline = typeof text === 'string' ? inlineText(launch, text, name) : undefined;
  if (written === undefined) return inline;

  const twinPlace = launch.locateOption(twin);
  if (inline?.isEditable === twinPlace.isInFile) {
    findings.push(invalidConfig(twinPlace, `${twin} is not used, because ${name} is set too.`));
    return inline;
  }
  if (inline && twinPlace.isInFile) return inline;
  const file = namedFile(reading, twin, written);
  return file && { ...file, kind: 'file' };
}

interface Frame {
  readonly zone: 'stable' | 'volatile';
  readonly opening?: string;
  readonly closing?: string;
}

export function inlinePart({ keys, origin, text }: InlineText, frame: Frame): Part {
  const title = keys.at(-1) ?? '';
  return {
    sections: [{ kind: 'text', title, text, origin, opening: '', closing: '', ...frame }],
    files: [],
  };
}

export const filePart = (file: Readable, body: Traced, frame: Frame, note: string): Part => ({
  sections: [{ kind: 'file', path: file.path, body, opening: '', closing: '', ...frame }],
  files: [{ ...sentFile(file, body), notes: [note] }],
});
