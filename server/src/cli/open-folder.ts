import {
  FolderModel,
  formatNumber,
  parseUserConfig,
  REACHES,
  type FolderSources,
  type Host,
  type Reader,
  type UserConfig,
} from '../core';
import { absolutePath, DiskSnapshot } from '../node/disk';
import { nodeHost } from '../node/host';
import { printNotes } from './terminal';

/** The command cannot run as asked. The message is for the user. */
export class UsageError extends Error {}

export interface CommonFlags {
  readonly harness?: readonly string[];
  readonly agent?: string;
  readonly session?: string;
  readonly capture?: string;
  readonly tokenizer?: string;
  readonly contextWindow?: number;
  readonly set?: readonly string[];
  readonly price?: number;
  readonly tokensPerSecond?: number;
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** `codex.args=…` gives the option to that harness. */
function parseOptions(pairs: readonly string[]): Record<string, unknown> {
  const options = new Map<string, unknown>();
  for (const pair of pairs) {
    const [, harness, key, text = ''] = /^(?:([^=.]+)\.)?([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new UsageError(`--set needs KEY=VALUE, not "${pair}".`);
    const value = parseValue(text);
    if (harness) options.set(harness, { ...(options.get(harness) as object), [key]: value });
    else options.set(key, value);
  }
  return Object.fromEntries(options);
}

export function userConfigFrom(flags: CommonFlags): UserConfig {
  const {
    harness,
    agent,
    session,
    capture,
    tokenizer,
    contextWindow,
    set = [],
    price,
    tokensPerSecond,
  } = flags;
  const cache = Object.entries({ price, tokensPerSecond }).filter(
    ([, value]) => value !== undefined,
  );
  const { userConfig, errors } = parseUserConfig({
    harness,
    agent,
    session,
    capture,
    tokenizer,
    contextWindow,
    options: parseOptions(set),
    ...(cache.length > 0 && { cache: Object.fromEntries(cache) }),
  });
  if (errors[0]) throw errors[0];
  return userConfig;
}

/** A fresh look at the disk. */
export const machineNow = (): Host => nodeHost(new DiskSnapshot());

/** The folder's readers, and the likeliest of them. It throws unless every flag can be honoured. */
export function openFolder(
  folder: string,
  flags: CommonFlags,
  historyOf?: FolderSources['historyOf'],
): { model: FolderModel; first: Reader } {
  const host = machineNow();
  const root = absolutePath(folder);
  const kind = host.files.stat(root)?.kind;
  if (kind !== 'folder') {
    throw new UsageError(`${root} ${kind ? 'is not a folder' : 'does not exist'}.`);
  }
  const options = { root, userConfig: userConfigFrom(flags), workingFolder: absolutePath('.') };
  const model = new FolderModel(options, { host: () => host, historyOf });
  const [rejection] = model.rejections;
  if (rejection) throw new UsageError(rejection.message);
  const [first] = model.topReaders.shown;
  if (first) return { model, first };
  throw new UsageError(
    `There are no instruction files, such as AGENTS.md or SOUL.md, in ${root}. Name another folder, or a harness with --harness.`,
  );
}

export function noteSearchBound({ tree }: FolderModel): void {
  const count = formatNumber(REACHES.deep.folders);
  if (tree.isCutShort) printNotes([`Only the ${count} folders nearest the top are searched.`]);
}
