// A prompt file has changed: what is newly wrong, and was it this tool call that did it?
import path from 'node:path';
import {
  FolderModel,
  lookAgain,
  mayBeRead,
  messageFor,
  readIfPossible,
  withChanges,
  type FileEdit,
  type HookMemory,
  type Host,
  type Inspection,
} from '../../core';
import { absolutePath, DiskSnapshot } from '../disk';
import { nodeHost } from '../host';
import type { ToolEvent } from './event';
import {
  changesSince,
  folderTimes,
  type FolderTimes,
  namesThatMatter,
  statOf,
  type Footprint,
  type StateFile,
} from './state';

/** A command can run long. What changed before that was somebody else's work. */
const MAX_AGE_MS = 10 * 60_000;

function promptsOn(host: Host, root: string): Inspection[] {
  const model = new FolderModel({ root, userConfig: {} }, { host: () => host });
  return model.readers.map((reader) => model.inspect(reader));
}

function footprintOf(
  disk: DiskSnapshot,
  prompts: readonly Inspection[],
  timeOf: FolderTimes,
): Footprint {
  const { paths, folders, read: all } = disk.consulted();
  // Source code is read only for signs of a harness, and changes all the time.
  const inputs = new Set(
    prompts.flatMap(({ assembly }) => assembly.files.map((file) => file.path)),
  );
  const read = new Set(
    [...all].filter((file) => inputs.has(file) || mayBeRead(path.basename(file), false)),
  );
  const others = [...new Set(paths)].filter((file) => !read.has(file));
  const exists = (file: string): boolean =>
    (disk.stat(file)?.kind ?? 'broken-link') !== 'broken-link';
  const now = Date.now();
  return {
    read: [...read].map((file) => [
      file,
      disk.stat(file)?.bytes ?? 0,
      disk.stat(file)?.modified ?? 0,
    ]),
    present: others.filter(exists),
    absent: others.filter((file) => !exists(file)),
    listed: folders.map((folder) => {
      const modified = timeOf(folder);
      const items = disk.list(folder).map(({ name, kind }) => ({ name, isFile: kind === 'file' }));
      // One that changed just now may have done so since it was listed.
      return [folder, now - modified < 5000 ? -1 : modified, namesThatMatter(items)];
    }),
  };
}

/** A file that is gone leaves only its folder's time. */
const isRecent = (file: string): boolean =>
  Date.now() - ((statOf(file) ?? statOf(path.dirname(file)))?.mtimeMs ?? 0) < MAX_AGE_MS;

async function committedText(host: Host, root: string, file: string): Promise<string | null> {
  const [{ Revisions }, { GitError }] = await Promise.all([
    import('../git/revisions'),
    import('../git/run'),
  ]);
  try {
    const revision = new Revisions(host, root).revision('HEAD', host.files);
    return revision.isTracked(file)
      ? (readIfPossible({ ...host, files: revision.files }, file)?.text ?? null)
      : null;
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}

/** For a first look: the folder with the written files as they were, by the event or else by git. */
async function memoryBefore(
  event: ToolEvent,
  root: string,
  host: Host,
  written: readonly string[],
): Promise<HookMemory> {
  const changes: FileEdit[] = [];
  for (const file of written) {
    const source = readIfPossible(host, file);
    const text =
      event.earlierText === undefined ? await committedText(host, root, file) : event.earlierText;
    const edits =
      text === null ? [] : [{ span: { start: 0, end: source?.text.length ?? 0 }, text }];
    if (source) changes.push({ path: file, source, edits, isDeleted: text === null });
  }
  return lookAgain(promptsOn(withChanges(host, changes), root), undefined).memory;
}

export async function look(
  event: ToolEvent,
  given: string,
  stateFile?: StateFile,
): Promise<string | undefined> {
  // Another agent may have had its turn meanwhile.
  const known = stateFile?.read();
  const timeOf = folderTimes();
  const changed = known ? [...changesSince(known.footprint, timeOf)] : [];
  if (known && changed.length === 0) return undefined;

  const [root, disk] = [absolutePath(given), new DiskSnapshot()];
  const host = nodeHost(disk);
  const prompts = promptsOn(host, root);
  const footprint = footprintOf(disk, prompts, timeOf);
  const realPathOf = (file: string): string =>
    host.files.stat(absolutePath(file))?.realPath ?? absolutePath(file);
  const written = new Set(event.files.map(realPathOf));
  const isShell = written.size === 0;
  const isNamed = (file: string): boolean =>
    isShell
      ? !!event.command?.includes(path.basename(file)) && isRecent(file)
      : written.has(realPathOf(file));
  const inputs = [...footprint.read.map(([file]) => file), ...changed];
  const named = [...new Set(inputs.filter(isNamed).map(realPathOf))];

  const recent = changed.filter(isRecent);
  const isMixed = recent.length < changed.length;
  const needsBaseline =
    named.length > 0 && (!known || (isMixed && event.earlierText !== undefined));
  const remembered = recent.length > 0 ? known?.memory : undefined;
  const earlier = needsBaseline ? await memoryBefore(event, root, host, named) : remembered;
  // What another agent has just changed is left for that one to hear of.
  const isWritten = (at: string): boolean =>
    [...written].some((file) => `${file}${path.sep}`.startsWith(`${realPathOf(at)}${path.sep}`));
  const isAlone = isShell || !known || (named.length > 0 && recent.every(isWritten));
  const { news, memory, isPartial } = lookAgain(prompts, earlier, isAlone ? undefined : isNamed);
  stateFile?.write({ footprint: isPartial && known ? known.footprint : footprint, memory });
  return messageFor(news, absolutePath(event.cwd));
}
