import {
  findTargets,
  inspect,
  parseChoices,
  type Choices,
  type History,
  type Inspection,
  type Request,
  type Target,
} from '../core';
import { absolutePath, DiskSnapshot } from '../node/disk';
import { nodeHost } from '../node/host';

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

export interface Found {
  /** The one to show comes first. */
  readonly targets: readonly [Target, ...Target[]];
  readonly inspect: (target: Target, history?: History) => Inspection;
}

export function findWorkspaces(folder: string, flags: CommonFlags): Found {
  const host = nodeHost(new DiskSnapshot());
  const root = absolutePath(folder);
  const kind = host.files.stat(root)?.kind;
  if (kind !== 'folder') {
    throw new UsageError(`${root} ${kind ? 'is not a folder' : 'does not exist'}.`);
  }
  const request: Request = { root, choices: choicesFrom(flags), workingFolder: absolutePath('.') };
  const [first, ...others] = findTargets(host, request);
  if (!first) {
    throw new UsageError(
      `There are no instruction files, such as AGENTS.md or SOUL.md, in ${root}. Name another folder, or a harness with --harness.`,
    );
  }
  return {
    targets: [first, ...others],
    inspect: (target, history) => inspect(host, request, target, undefined, history),
  };
}
