import {
  findTargets,
  formatNumber,
  gitRootOf,
  guestTargets,
  inspect,
  parseChoices,
  projectFolders,
  REACHES,
  type Choices,
  type History,
  type Host,
  type Inspection,
  type Request,
  type Target,
} from '../core';
import { absolutePath, DiskSnapshot } from '../node/disk';
import { nodeHost } from '../node/host';
import { printNotes } from './terminal';

/** The command cannot run as asked. The message is for the user. */
export class UsageError extends Error {}

export interface CommonFlags {
  readonly harness?: string;
  readonly agent?: string;
  readonly session?: string;
  readonly capture?: string;
  readonly set?: readonly string[];
  readonly price?: number;
}

function parseOption(pair: string): [string, unknown] {
  const [, key, text = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (key === undefined) throw new UsageError(`--set needs KEY=VALUE, not "${pair}".`);
  try {
    return [key, JSON.parse(text)];
  } catch {
    return [key, text];
  }
}

export function choicesFrom({
  harness,
  agent,
  session,
  capture,
  set = [],
  price,
}: CommonFlags): Choices {
  const options = Object.fromEntries(set.map(parseOption));
  const { choices, errors } = parseChoices({
    harness,
    agent,
    session,
    capture,
    options,
    ...(price !== undefined && { cache: { price } }),
  });
  if (errors[0]) throw errors[0];
  return choices;
}

export interface Search {
  readonly host: Host;
  readonly request: Request;
  /** Under the active harness. The one to show comes first. */
  readonly targets: readonly [Target, ...Target[]];
  /** Those below the opened one, if they were asked for. */
  readonly folders: readonly string[];
  readonly inspect: (target: Target, history?: History) => Inspection;
}

/** A fresh look at the disk. */
export const machineNow = (): Host => nodeHost(new DiskSnapshot());

/** With `isDeep`, or when the top few levels have nothing, it walks the whole repository. */
export function search(folder: string, flags: CommonFlags, isDeep = false): Search {
  const host = machineNow();
  const root = absolutePath(folder);
  const kind = host.files.stat(root)?.kind;
  if (kind !== 'folder') {
    throw new UsageError(`${root} ${kind ? 'is not a folder' : 'does not exist'}.`);
  }
  const request: Request = { root, choices: choicesFrom(flags), workingFolder: absolutePath('.') };
  // Elsewhere, such as in the home folder, that walk could take minutes.
  const isProject = gitRootOf(host, root) !== undefined;
  const folders = isDeep
    ? projectFolders(host, root, isProject ? REACHES.deep : REACHES.near)
    : undefined;
  if (folders?.length === REACHES.deep.folders) {
    printNotes([`Only the ${formatNumber(folders.length)} folders nearest the top are searched.`]);
  }
  const [first, ...others] = findTargets(host, request, folders);
  if (!first && !isDeep) return search(folder, flags, true);
  if (!first) {
    throw new UsageError(
      `There are no instruction files, such as AGENTS.md or SOUL.md, in ${root}. Name another folder, or a harness with --harness.`,
    );
  }
  return {
    host,
    request,
    targets: [first, ...others],
    folders: folders ?? [],
    inspect: (target, history) => inspect(host, request, target, undefined, history),
  };
}

/** The workspaces of the other harnesses. */
export const guestsOf = ({ host, request, targets, folders }: Search): Target[] =>
  guestTargets(host, request, targets[0].harness, folders);
