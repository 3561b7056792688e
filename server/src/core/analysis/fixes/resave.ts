import { decode } from '../../base/files/decode';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { runRules } from '../rules';
import { fileAt } from '../../model/queries';
import { BOM } from '../../base/text/lines';
import { disabledFix, type Fix } from '../../model/fix';
import { promptAfter, whatIsCut } from './proof';

const RESAVE = 'Re-save as UTF-8';
const UNKNOWN = 'Its encoding cannot be told. Reopen it in the right one, and try again.';
const SAMPLES = 5;

/** So that the user can judge a guess. */
const accentsIn = (text: string): string =>
  [...new Set(text.match(/[^\p{ASCII}\s\p{C}]/gu))].slice(0, SAMPLES).join(' ');

/** Writes the same text in the encoding that the harness reads, with no byte order mark. */
export function resaveAsUtf8(prompt: ResolvedPrompt, { path, source }: InputFile): Fix[] {
  if (!source) return [];
  const decoded = decode(source);
  if (!decoded) return [disabledFix(RESAVE, UNKNOWN)];
  const { text, guess } = decoded;
  const edits = [{ span: { start: 0, end: source.text.length }, text }];
  const changes = [{ path, source, edits, isRecoded: true }];

  const after = promptAfter(prompt, changes);
  const left = runRules(after).find((each) => each.path === path && each.code === 'garbled');
  if (left) return [disabledFix(RESAVE, left.message)];
  const hasMark = source.text.startsWith(BOM);
  const notes = [
    guess && `guessing ${guess}, which gives ${accentsIn(text)}`,
    hasMark && 'without the byte order mark',
    whatIsCut(fileAt(after.assembly, path)),
  ].filter(Boolean);
  const title = notes.length > 0 ? `${RESAVE} (${notes.join('; ')})` : RESAVE;
  return [{ title, changes, grade: guess ? 'manual' : 'safe' }];
}
