import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { RecordingPlan } from '../../core';
import { realPathOf } from '../disk';

const MAX_REMOVALS = 10;
const REMOVAL_PAUSE_MS = 300;

/** A private folder that mirrors the machine's paths, so that the prompt's can be put back exactly. */
export class ScratchFolder {
  readonly root = realPathOf(fs.mkdtempSync(path.join(os.tmpdir(), 'pi-')));
  private readonly drives = new Set<string>();

  readonly place = (file: string): string => {
    const { root: drive } = path.parse(file);
    this.drives.add(drive);
    return path.join(this.root, drive.replace(/\W/g, ''), file.slice(drive.length));
  };

  /** The text as it would read had the program run on the machine's own paths. */
  restore(text: string): string {
    return [...this.drives]
      .flatMap((drive) => {
        const placed = path.join(this.place(drive), path.sep);
        return [
          [placed, drive],
          [placed.replaceAll('\\', '/'), drive.replaceAll('\\', '/')],
        ] as const;
      })
      .reduce((rest, [placed, drive]) => rest.replaceAll(placed, drive), text);
  }

  layOut({ cwd, copies, files }: RecordingPlan): void {
    for (const each of [cwd, ...copies]) if (fs.existsSync(each)) this.copy(each);
    for (const { path: file, text } of files) {
      const placed = this.place(file);
      fs.mkdirSync(text === undefined ? placed : path.dirname(placed), { recursive: true });
      if (text !== undefined) fs.writeFileSync(placed, text);
    }
  }

  /** A link stays a link, as harnesses treat those apart, and leads to its target's copy. */
  private copy(file: string): void {
    const placed = this.place(file);
    if (file === path.dirname(file)) return void fs.mkdirSync(placed, { recursive: true });
    this.copy(path.dirname(file));
    if (fs.existsSync(placed)) return;
    const entry = fs.lstatSync(file);
    if (entry.isSymbolicLink()) {
      const target = realPathOf(file);
      this.copy(target);
      fs.symlinkSync(
        this.place(target),
        placed,
        fs.statSync(file).isDirectory() ? 'junction' : 'file',
      );
    } else if (entry.isDirectory()) fs.mkdirSync(placed);
    else if (entry.isFile()) fs.copyFileSync(file, placed);
  }

  /** Whether it is gone. */
  remove(): boolean {
    try {
      fs.rmSync(this.root, { recursive: true, force: true });
      return true;
    } catch {
      return false;
    }
  }

  /** A process that the program detached may write on for a moment. */
  async removeOnceQuiet(): Promise<boolean> {
    for (let tries = 1; !this.remove(); tries++) {
      if (tries === MAX_REMOVALS) return false;
      await setTimeout(REMOVAL_PAUSE_MS);
    }
    return true;
  }
}
