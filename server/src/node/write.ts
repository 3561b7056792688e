// Writes that keep a file's inode, mode and owner, and need no temporary copy.
import fs from 'node:fs';
import path from 'node:path';

/** Why a save stopped, as a sentence. */
export class WriteRefusal extends Error {}

export type Permissions = Pick<fs.Stats, 'mode' | 'uid' | 'gid'>;

/** On Windows a virus scanner or an indexer holds a file for a moment after each write. */
const BUSY_CODES = ['EPERM', 'EBUSY', 'EACCES'];
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

const sleep = (ms: number): unknown =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export function whenFree<Value>(attempt: () => Value): Value {
  for (let tries = 0; ; tries++) {
    try {
      return attempt();
    } catch (error) {
      const delay = RETRY_DELAYS_MS[tries];
      const { code = '' } = error as NodeJS.ErrnoException;
      if (delay === undefined || !BUSY_CODES.includes(code)) throw error;
      sleep(delay);
    }
  }
}

function withOpen(file: string, flags: string | number, use: (descriptor: number) => void): void {
  const descriptor = whenFree(() => fs.openSync(file, flags));
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

const blanks = (length: number): Buffer => Buffer.alloc(Math.max(length, 0), '\n');
const startsWith = (bytes: Buffer, start: Buffer): boolean =>
  bytes.subarray(0, start.length).equals(start);

export const hasChanged = (file: string): WriteRefusal =>
  new WriteRefusal(`${file} has changed meanwhile.`);

/** Lands after whatever another writer has just added. A full disk leaves the file as it was. */
function append(file: string, before: Buffer, added: Buffer): void {
  withOpen(file, fs.constants.O_WRONLY | fs.constants.O_APPEND, (descriptor) => {
    try {
      fs.writeFileSync(descriptor, added);
    } catch (error) {
      const isAllOurs = startsWith(Buffer.concat([before, added]), fs.readFileSync(file));
      if (isAllOurs) fs.truncateSync(file, before.length);
      throw error;
    }
  });
}

/**
 * Turns `before` into `after` in place, so that an agent which holds the file open still writes to
 * it. What it appends meanwhile stays at the end. Each step leaves all of the old or the new text,
 * with at most blank lines after it.
 */
export function overwrite(file: string, before: Buffer, after: Buffer): void {
  withOpen(file, 'r+', (descriptor) => {
    if (!fs.readFileSync(file).equals(before)) throw hasChanged(file);
    if (startsWith(after, before)) {
      append(file, before, after.subarray(before.length));
      return fs.fsyncSync(descriptor);
    }

    // Writing past the end could hit a line that has just been appended, so the room comes first.
    const room = blanks(after.length - before.length);
    if (room.length > 0) append(file, before, room);
    if (!startsWith(fs.readFileSync(file), Buffer.concat([before, room]))) throw hasChanged(file);

    let [wanted, length] = [after, before.length + room.length];
    for (;;) {
      const padded = Buffer.concat([wanted, blanks(length - wanted.length)]);
      for (let done = 0; done < length;) {
        done += fs.writeSync(descriptor, padded, done, length - done, done);
      }
      if (wanted.length === length) break;
      if (fs.fstatSync(descriptor).size <= length) {
        fs.ftruncateSync(descriptor, wanted.length);
        break;
      }
      const appended = fs.readFileSync(file).subarray(length);
      [wanted, length] = [Buffer.concat([wanted, appended]), length + appended.length];
    }
    fs.fsyncSync(descriptor);
  });
}

/** Whether a file that this process makes in that folder can be given that owner and group. */
export function canOwn(folder: string, { uid, gid }: Permissions): boolean {
  const user = process.getuid?.();
  if (!user) return true;
  if (!fs.existsSync(folder)) return canOwn(path.dirname(folder), { uid, gid, mode: 0 });
  return user === uid && (!!process.getgroups?.().includes(gid) || fs.statSync(folder).gid === gid);
}

/** Gives the folders that it had to make, outermost first. */
function makeFolder(folder: string, like?: Permissions): string[] {
  if (fs.existsSync(folder)) return [];
  const made = makeFolder(path.dirname(folder), like);
  fs.mkdirSync(folder);
  if (like && process.getuid) fs.chownSync(folder, like.uid, like.gid);
  return [...made, folder];
}

/** Nobody else can open it until it has its permissions. Gives the folders that it had to make. */
export function create(file: string, bytes: Buffer, like?: Permissions): string[] {
  const folders = makeFolder(path.dirname(file), like);
  const descriptor = whenFree(() => fs.openSync(file, 'ax', like && 0o600));
  try {
    if (like && process.getuid) {
      fs.fchownSync(descriptor, like.uid, like.gid);
      fs.fchmodSync(descriptor, like.mode & 0o666);
    }
    fs.writeFileSync(descriptor, bytes);
    fs.fsyncSync(descriptor);
  } catch (error) {
    fs.rmSync(file, { force: true });
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
  return folders;
}

export function remove(file: string, before: Buffer): void {
  whenFree(() => {
    if (!fs.readFileSync(file).equals(before)) throw hasChanged(file);
    fs.unlinkSync(file);
  });
}
