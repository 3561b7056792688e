import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { textAfter, type FileEdit, type SourceText } from '../core';
import { causeOf } from './disk';

/** The changes were not all saved. The message is for the user. */
export class SaveError extends Error {
  constructor(
    message: string,
    /** True when a file was never ours to write, so that nothing was touched. */
    readonly isReadOnly: boolean,
  ) {
    super(message);
  }
}

/** Why it stopped, as a sentence. */
class Refusal extends Error {}

const entryAt = (file: string): fs.BigIntStats | undefined =>
  fs.lstatSync(file, { throwIfNoEntry: false, bigint: true });

/** On a disk that ignores case, a name in another case leads to the file itself. */
function isTaken(file: string, renamedFrom?: string): boolean {
  const entry = entryAt(file);
  if (!entry || renamedFrom === undefined) return entry !== undefined;
  const isListed = fs.readdirSync(path.dirname(file)).includes(path.basename(file));
  return isListed || entry.ino !== entryAt(renamedFrom)?.ino;
}

const holds = (file: string, { text, bytes }: SourceText): boolean =>
  bytes ? fs.readFileSync(file).equals(bytes) : fs.readFileSync(file, 'utf8') === text;

function verify({ path: file, source, renamedFrom }: FileEdit): void {
  if ((!source || renamedFrom) && isTaken(file, renamedFrom)) {
    throw new Refusal(`${file} has appeared meanwhile.`);
  }
  const present = renamedFrom ?? file;
  if (source && !(fs.existsSync(present) && holds(present, source))) {
    throw new Refusal(`${present} has changed meanwhile.`);
  }
}

/** Replacing a file would ignore its being read-only, part hard links, and spoil other encodings. */
function verifyWritable({ path: file, source, edits, renamedFrom, isRecoded }: FileEdit): void {
  if (!source || edits.length === 0) return;
  fs.accessSync(renamedFrom ?? file, fs.constants.W_OK);
  if (fs.statSync(renamedFrom ?? file).nlink > 1) {
    throw new Refusal(`${file} has another hard link, which an atomic write would leave behind.`);
  }
  if (!source.isUtf8 && !isRecoded) throw new Refusal(`${file} is not saved as UTF-8.`);
}

function write(change: FileEdit): void {
  const old = change.source && fs.statSync(change.path);
  const target = old ? fs.realpathSync(change.path) : change.path;
  const folder = path.dirname(target);
  const temporary = path.join(folder, `.${randomUUID()}.tmp`);
  fs.mkdirSync(folder, { recursive: true });
  try {
    fs.writeFileSync(temporary, textAfter(change), { flag: 'wx', mode: old?.mode, flush: true });
    // Under sudo, the file must stay the agent's.
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    verify(change);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function save(change: FileEdit): void {
  const { renamedFrom, ...inPlace } = change;
  verify(change);
  if (renamedFrom) fs.renameSync(renamedFrom, change.path);
  if (change.isDeleted) fs.unlinkSync(change.path);
  else if (!change.source || change.edits.length > 0) write(inPlace);
}

/**
 * Saves each file atomically and in order, so that a stop halfway leaves text in two places and
 * never in none. Agents write these files too, so it stops at one that is not as it was read.
 */
export function saveChanges(changes: readonly FileEdit[]): void {
  const saved: string[] = [];
  const attempt = (change: FileEdit, step: (change: FileEdit) => void): void => {
    try {
      step(change);
    } catch (error) {
      const why =
        error instanceof Refusal
          ? error.message
          : `${change.path} cannot be saved: ${causeOf(error as NodeJS.ErrnoException)}.`;
      const state =
        saved.length > 0
          ? `No text is lost. Saved so far: ${saved.join(', ')}`
          : 'Nothing was saved.';
      throw new SaveError(`${why} ${state}`, step === verifyWritable);
    }
  };
  for (const change of changes) {
    attempt(change, verify);
    attempt(change, verifyWritable);
  }
  for (const change of changes) {
    attempt(change, save);
    saved.push(change.path);
  }
}
