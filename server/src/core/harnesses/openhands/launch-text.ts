import type { Location } from '../../base/text/spans';
import type { Traced } from '../../base/text/traced';
import type { Launch } from '../../contract/launch';
import type { TextSection } from '../../model/assembly';
import { invalidConfig, type Finding } from '../../model/finding';
import { fileSection, textSection } from '../../toolkit/sections';
import { openFile, sentFile, type AssembledPart, type Readable, type Site } from './files';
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
export type LaunchText = InlineText | (Readable & { readonly kind: 'file' });

/** What reading the options needs, and where it reports. */
export interface OptionContext extends Site {
  readonly launch: Launch;
  readonly findings: Finding[];
}

export function inlineText(launch: Launch, text: string, name: string, key?: string): InlineText {
  const { path, span, isInFile } = launch.locateOption(name);
  const keys = key === undefined ? [name] : [name, key];
  return { kind: 'inline', keys, text, origin: { path, span }, isEditable: isInFile };
}

/** The file that an option names, or a finding that says why not. */
export function namedFile(
  context: OptionContext,
  name: string,
  written: string,
): Readable | undefined {
  const { launch, findings } = context;
  const file = openFile(context, launch.resolveOption(name, written));
  if (file && file.error === undefined) return file;
  const message = `The option ${name} names ${written}, which cannot be used: ${file?.error ?? 'it does not exist'}.`;
  findings.push(invalidConfig(launch.locateOption(name), message));
  return undefined;
}

/** An option's text, written inline or named by its `_file` twin. The nearer choice wins, as for any option. */
export function launchText(
  context: OptionContext,
  name: 'system_prompt' | 'system_message_suffix',
): LaunchText | undefined {
  const { launch, findings } = context;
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
  const file = namedFile(context, twin, written);
  return file && { ...file, kind: 'file' };
}

type Frame = Pick<TextSection, 'zone'> & Partial<Pick<TextSection, 'opening' | 'closing'>>;

export const inlinePart = ({ keys, origin, text }: InlineText, frame: Frame): AssembledPart => ({
  sections: [textSection(frame.zone, keys.at(-1) ?? '', text, { ...frame, origin })],
  files: [],
});

export const filePart = (
  file: Readable,
  body: Traced,
  frame: Frame,
  note: string,
): AssembledPart => ({
  sections: [fileSection(frame.zone, file.path, body, frame)],
  files: [{ ...sentFile(file, body), notes: [note] }],
});
