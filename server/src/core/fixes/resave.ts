import { decode } from '../files/decode';
import type { Subject } from '../inspect';
import type { InputFile } from '../model';
import { runRules } from '../rules';
import { fileAt } from '../sent';
import { BOM } from '../text/lines';
import { disabledFix, type Fix } from './fix';
import { whyLinesLost } from './kept-lines';
import { subjectAfter, tryOut, whatIsCut } from './proof';

const RESAVE = 'Re-save as UTF-8';
const UNKNOWN = 'Its encoding cannot be told. Reopen it in the right one, and try again.';
const SAMPLES = 5;

/** So that the user can judge a guess. */
const accentsIn = (text: string): string =>
  [...new Set(text.match(/[^\p{ASCII}\s\p{C}]/gu))].slice(0, SAMPLES).join(' ');

/** Writes the same text in the encoding that the harness reads, with no byte order mark. */
export function resaveAsUtf8(subject: Subject, { path, source }: InputFile): Fix[] {
  if (!source) return [];
  const decoded = decode(source);
  if (!decoded) return [disabledFix(RESAVE, UNKNOWN)];
  const { text, guess } = decoded;
  const edits = [{ span: { start: 0, end: source.text.length }, text }];
  const changes = [{ path, source, edits, isRecoded: true }];

  const after = subjectAfter(subject, changes);
  const left = runRules(after).find((each) => each.path === path && each.code === 'garbled');
  // Front matter that a mark hid is sent as text now, and is meant not to be.
  const hasMark = source.text.startsWith(BOM);
  const fault = left?.message ?? (hasMark ? undefined : whyLinesLost(tryOut(subject, changes)));
  if (fault) return [disabledFix(RESAVE, fault)];
  const notes = [
    guess && `guessing ${guess}, which gives ${accentsIn(text)}`,
    hasMark && 'without the byte order mark',
    whatIsCut(fileAt(after.assembly, path)),
  ].filter(Boolean);
  const title = notes.length > 0 ? `${RESAVE} (${notes.join('; ')})` : RESAVE;
  return [{ title, changes, isPreferred: !guess }];
}
