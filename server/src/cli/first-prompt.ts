import {
  chainFoldersAmong,
  listOf,
  newerReleaseNote,
  projectFolders,
  type Inspection,
  type Target,
} from '../core';
import { shortPath } from './diagnostics-text';
import { search, type CommonFlags } from './request';
import { printNotes } from './terminal';

const rivalsNote = ({ harness, rivals = [] }: Target): string | undefined =>
  rivals.length > 0
    ? `This is ${harness.name}. For ${listOf(rivals.map(({ name }) => name))}, use --harness or inspect --all.`
    : undefined;

function foldersNote(inspection: Inspection): string | undefined {
  const { host, workspace, discovery } = inspection;
  const folders = discovery.chain
    ? chainFoldersAmong(inspection, projectFolders(host, workspace.folder))
    : [];
  return folders.length > 0
    ? `It gets other files when started in ${listOf(folders.map(shortPath), 3)}. Name that folder to see them.`
    : undefined;
}

/** Says on standard error what was passed over, so that standard output stays exact. */
export function inspectFirst(folder: string, flags: CommonFlags): Inspection {
  const { targets, inspect } = search(folder, flags);
  const [first, ...others] = targets;
  const inspection = inspect(first);
  if (others.length > 0 && flags.agent === undefined) {
    const names = others.map(({ workspace }) => shortPath(workspace.folder)).join(', ');
    console.error(
      `note: This is ${shortPath(first.workspace.folder)}. Other workspaces here: ${names}`,
    );
  }
  printNotes(
    [rivalsNote(first), foldersNote(inspection), newerReleaseNote(inspection)].filter(
      (note) => note !== undefined,
    ),
  );
  return inspection;
}
