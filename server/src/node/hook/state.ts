// What the hook remembers of a folder. It is read after every shell command, so it loads no more than it must.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { HookMemory } from '../../core';
/* eslint-disable no-restricted-imports -- The core's index would load every harness. */
import { stateFolderOf } from '../../core/base/files/state-folder';
import { mayBeRead } from '../../core/engine/relevance';
/* eslint-enable no-restricted-imports */
import { writePrivateFile } from '../private-file';

const FORMAT = 2;
const LOCK_LIFETIME_MS = 20_000;
const LOCK_RETRY_MS = 20;
const STATE_LIFETIME_MS = 30 * 24 * 3600_000;

/** All that decided the prompts, as it then was. */
export interface Footprint {
  /** Files that were read, with their size and time. */
  readonly read: readonly (readonly [path: string, bytes: number, modified: number])[];
  /** Paths of which only the presence mattered. */
  readonly present: readonly string[];
  readonly absent: readonly string[];
  /** Folders that were listed, with the names in them that a harness could care for. */
  readonly listed: readonly (readonly [path: string, modified: number, names: string])[];
}

export interface HookState {
  readonly footprint: Footprint;
  readonly memory: HookMemory;
}

export const stateFolder = (): string =>
  stateFolderOf({ path, env: process.env, home: os.homedir(), platform: process.platform });

export const namesThatMatter = (items: readonly { name: string; isFile: boolean }[]): string =>
  items
    .flatMap(({ name, isFile }) => (!isFile || mayBeRead(name, false) ? name : []))
    .sort()
    .join('/');

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export type FolderTimes = (folder: string) => number;

/** Asks the disk once for each folder. */
export function folderTimes(): FolderTimes {
  const known = new Map<string, number>();
  return (folder) => {
    const time = known.get(folder) ?? statOf(folder)?.mtimeMs ?? 0;
    known.set(folder, time);
    return time;
  };
}

function hasOtherNames(folder: string, names: string): boolean {
  const items = statOf(folder)?.isDirectory()
    ? fs.readdirSync(folder, { withFileTypes: true })
    : [];
  return (
    namesThatMatter(items.map((item) => ({ name: item.name, isFile: item.isFile() }))) !== names
  );
}

/** The files and folders that are no longer as they were. There may be thousands, so the likeliest come first. */
export function* changesSince(
  { read, present, absent, listed }: Footprint,
  timeOf = folderTimes(),
): Generator<string> {
  for (const [file, bytes, modified] of read) {
    const entry = statOf(file);
    if (entry?.size !== bytes || entry.mtimeMs !== modified) yield file;
  }
  yield* present.filter((file) => !statOf(file));
  yield* absent.filter(statOf);
  for (const [folder, modified, names] of listed) {
    if (timeOf(folder) !== modified && hasOtherNames(folder, names)) yield folder;
  }
}

const digestOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

const sealOf = (json: string): string => `${FORMAT} ${digestOf(json)}`;

export class StateFile {
  private readonly file: string;

  constructor(root: string) {
    this.file = path.join(stateFolder(), 'hook-state', digestOf(root));
  }

  /** One that is damaged, or of another format, is as good as none. */
  read(): HookState | undefined {
    try {
      const [seal, json = ''] = fs.readFileSync(this.file, 'utf8').split('\n');
      return seal === sealOf(json) ? (JSON.parse(json) as HookState) : undefined;
    } catch {
      return undefined;
    }
  }

  write(state: HookState): void {
    if (!statOf(this.file)) this.forgetOldFolders();
    const json = JSON.stringify(state);
    writePrivateFile(this.file, `${sealOf(json)}\n${json}`);
  }

  /** Makes its folder, if need be. */
  isWritable(): boolean {
    try {
      fs.mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
      fs.accessSync(path.dirname(this.file), fs.constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }

  /** Agents that run side by side take turns, so that only one of them tells of a change. */
  async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const lock = `${this.file}.lock`;
    // It gives nothing for a folder that is there already.
    while (fs.mkdirSync(lock, { recursive: true }) === undefined) {
      const isAbandoned =
        Math.abs(Date.now() - (statOf(lock)?.mtimeMs ?? Date.now())) > LOCK_LIFETIME_MS;
      if (isAbandoned) fs.rmSync(lock, { recursive: true, force: true });
      else await setTimeout(LOCK_RETRY_MS);
    }
    try {
      return await work();
    } finally {
      fs.rmSync(lock, { recursive: true, force: true });
    }
  }

  private forgetOldFolders(): void {
    const folder = path.dirname(this.file);
    for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
      if (Date.now() - (statOf(file)?.mtimeMs ?? Date.now()) > STATE_LIFETIME_MS)
        fs.rmSync(file, { recursive: true, force: true });
    }
  }
}
