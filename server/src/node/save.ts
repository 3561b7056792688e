import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { textAfter, type FileEdit, type SourceText } from '../core';
import { causeOf } from './disk';
import { canOwn, create, hasChanged, overwrite, WriteRefusal, remove, whenFree } from './write';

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

const entryAt = (file: string): fs.BigIntStats | undefined =>
  fs.lstatSync(file, { throwIfNoEntry: false, bigint: true });

const isListed = (file: string): boolean =>
  fs.readdirSync(path.dirname(file)).includes(path.basename(file));

/** On a disk that ignores case, a name in another case leads to the file itself. */
function isTaken(file: string, renamedFrom?: string): boolean {
  const entry = entryAt(file);
  if (!entry || renamedFrom === undefined) return entry !== undefined;
  return isListed(file) || entry.ino !== entryAt(renamedFrom)?.ino;
}

const holds = (file: string, { text, bytes }: SourceText): boolean =>
  bytes ? fs.readFileSync(file).equals(bytes) : fs.readFileSync(file, 'utf8') === text;

function verify({ path: file, source, renamedFrom }: FileEdit): void {
  if ((!source || renamedFrom) && isTaken(file, renamedFrom)) {
    throw new WriteRefusal(`${file} has appeared meanwhile.`);
  }
  const present = renamedFrom ?? file;
  if (source && !(fs.existsSync(present) && holds(present, source))) {
    throw hasChanged(present);
  }
}

function verifyWritable(change: FileEdit): void {
  const { path: file, source, edits, renamedFrom, isRecoded, like } = change;
  if (!source && like && !canOwn(path.dirname(file), fs.statSync(like))) {
    throw new WriteRefusal(`${file} could not be given the owner and group of ${like}.`);
  }
  if (!source || edits.length === 0) return;
  fs.accessSync(renamedFrom ?? file, fs.constants.W_OK);
  if (fs.statSync(renamedFrom ?? file).nlink > 1) {
    throw new WriteRefusal(`${file} has another hard link, whose text would change too.`);
  }
  if (!source.isUtf8 && !isRecoded) throw new WriteRefusal(`${file} is not saved as UTF-8.`);
}

/** Verifies before each try, since whoever held the file may have written to it. */
function rename(from: string, to: string, change: FileEdit): void {
  whenFree(() => {
    verify(change);
    fs.renameSync(from, to);
  });
}

/** Some disks that ignore case take a change of case for no change, so that goes by a third name. */
function move(from: string, change: FileEdit): void {
  rename(from, change.path, change);
  if (!isListed(from) || isListed(change.path)) return;
  const aside = `${from}.${randomUUID()}.tmp`;
  rename(from, aside, change);
  try {
    rename(aside, change.path, { ...change, renamedFrom: aside });
  } catch (error) {
    if (!entryAt(from)) fs.renameSync(aside, from);
    throw error;
  }
}

/** Takes a save back, unless the file has changed since. */
export type Undo = () => void;

function save(change: FileEdit): Undo {
  const { path: file, source, edits, renamedFrom, like, isDeleted } = change;
  if (renamedFrom) move(renamedFrom, change);
  else verify(change);
  const after = Buffer.from(textAfter(change));
  if (!source) {
    const folders = create(file, after, like ? fs.statSync(like) : undefined).reverse();
    return () => {
      remove(file, after);
      for (const folder of folders) if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
    };
  }
  const before = Buffer.from(source.bytes ?? Buffer.from(source.text));
  if (isDeleted) {
    const permissions = fs.statSync(file);
    remove(file, before);
    const isOurs = canOwn(path.dirname(file), permissions);
    const { uid, gid } = isOurs ? permissions : os.userInfo();
    return () => void create(file, before, { mode: permissions.mode, uid, gid });
  }
  if (edits.length > 0) overwrite(file, before, after);
  return () => {
    if (edits.length > 0) overwrite(file, after, before);
    if (renamedFrom) move(file, { path: renamedFrom, source, edits: [], renamedFrom: file });
  };
}

/** A new file that names no model is as private as the file whose text it takes. */
export const withLikes = (changes: readonly FileEdit[]): FileEdit[] =>
  changes.map((change) => {
    if (change.source) return change;
    const like = change.like ?? changes.findLast(({ source }) => source)?.path;
    return { ...change, like: like && fs.existsSync(like) ? like : undefined };
  });

const whyFailed = (file: string, error: unknown): string =>
  error instanceof WriteRefusal
    ? error.message
    : `${file} cannot be saved: ${causeOf(error as NodeJS.ErrnoException)}.`;

/**
 * Saves the files in order, so that a stop halfway leaves text in two places and never in none.
 * Agents write these files too, so it stops at one that is not as it was read.
 */
export function saveChanges(given: readonly FileEdit[]): Undo {
  const changes = withLikes(given);
  const saved: { file: string; undo: Undo }[] = [];
  const attempt = <Value>(change: FileEdit, step: (change: FileEdit) => Value): Value => {
    try {
      return step(change);
    } catch (error) {
      const state =
        saved.length > 0
          ? `No text is lost. Saved so far: ${saved.map(({ file }) => file).join(', ')}`
          : 'Nothing was saved.';
      throw new SaveError(`${whyFailed(change.path, error)} ${state}`, step === verifyWritable);
    }
  };
  for (const change of changes) {
    attempt(change, verify);
    attempt(change, verifyWritable);
  }
  for (const change of changes) saved.push({ file: change.path, undo: attempt(change, save) });
  return () => {
    for (const { file, undo } of saved.splice(0).reverse()) {
      try {
        undo();
      } catch (error) {
        throw new SaveError(`${whyFailed(file, error)} It stays as it is.`, false);
      }
    }
  };
}
