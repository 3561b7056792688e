import {
  isPinned,
  listOf,
  newerReleaseNote,
  withRealPrompt,
  workingFoldersOf,
  type FolderModel,
  type Inspection,
  type ShownPrompt,
} from '../core';
import { shortPath } from './diagnostics-text';
import { Histories } from './history';
import { openFolder, type CommonFlags } from './open-folder';
import { printable, printNotes } from './terminal';

function workspacesNote({ topReaders }: FolderModel): string | undefined {
  const [first, ...others] = topReaders.shown.map(({ workspace: { folder, agent } }) =>
    agent ? `${shortPath(folder)} (agent ${printable(agent)})` : shortPath(folder),
  );
  return others.length > 0
    ? `This is ${first}. Other workspaces here: ${others.join(', ')}`
    : undefined;
}

function harnessesNote({ harness, reader }: Inspection): string | undefined {
  const others = reader.harnesses.flatMap((each) => (each === harness ? [] : each.name));
  return others.length > 0
    ? `This is ${harness.name}. For ${listOf(others)}, use --harness or inspect --all.`
    : undefined;
}

function foldersNote({ tree }: FolderModel, inspection: Inspection): string | undefined {
  const folders = isPinned(inspection) ? [] : workingFoldersOf(inspection, tree);
  return folders.length > 0
    ? `It gets other files when started in ${listOf(folders.map(shortPath), 3)}. Name that folder to see them.`
    : undefined;
}

/** With the newest real prompt laid in. */
export const shown = (inspection: Inspection): ShownPrompt =>
  withRealPrompt(inspection, inspection.host);

/** Says on standard error what was passed over, so that standard output stays exact. */
function noted(model: FolderModel, inspection: Inspection, flags: CommonFlags): Inspection {
  const notes = [
    flags.agent === undefined ? workspacesNote(model) : undefined,
    harnessesNote(inspection),
    foldersNote(model, inspection),
    newerReleaseNote(inspection) && newerReleaseNote(shown(inspection)),
  ];
  printNotes(notes.filter((note) => note !== undefined));
  return inspection;
}

export function inspectFirst(folder: string, flags: CommonFlags): Inspection {
  const { model, first } = openFolder(folder, flags);
  return noted(model, model.inspect(first), flags);
}

/** The same with the findings that `check` and the editor have. */
export async function inspectFirstWithHistory(
  folder: string,
  flags: CommonFlags,
): Promise<Inspection> {
  const histories = new Histories();
  const { model, first } = openFolder(folder, flags, histories.of);
  await histories.read(model);
  return noted(model, model.inspect(first), flags);
}
