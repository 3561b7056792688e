import { ignoreFilesAbove, isIgnored } from '../../base/files/git-ignore';
import type { FileReader, Host } from '../../base/files/host';
import { ancestors, gitRootOf, isWithin, mayFollow } from '../../base/files/paths';
import { projectFolders } from '../../base/files/project-folders';
import { memoize } from '../../base/memoize';
import { redact } from '../../base/syntax/secrets';
import type { SourceText } from '../../base/text/source';
import { listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import { overlapsAny } from '../../base/text/spans';
import { sentInstructions, sentSpans, type SentFile } from '../../model/queries';
import { basesFor, isInProse, placesOf, pointersIn, type Pointer } from './pointers';

const MAX_NAMED = 5;
/** Alone, these name a kind of file more often than one file. */
const GENERIC_NAME =
  /^(?:skill|readme|agents?|claude|gemini|memory|index|changelog|contributing|license|todo|plan|notes|spec|tasks?|file)(?:\.local)?\.md$/i;
/** Addresses without their scheme, imports, and what only one machine has. */
const NOT_IN_PROJECT =
  /^[@~/#]|^[a-z]:|^[\w.-]+\.(?:com|org|net|io|dev|ai)\/|(?:^|\/)node_modules\//i;

export interface DeadPointer extends Pointer {
  readonly isRetired: boolean;
  /** The files of that name nearby. */
  readonly namesakes: readonly string[];
}

function cached<Value>(cache: Map<string, Value>, key: string, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}

// Typing changes no listing, so each of these is worked out once for a state of the disk.
const indexesWith = memoize<FileReader['list'], Map<string, Map<string, string[]>>>(
  () => new Map(),
);
const resultsWith = memoize<FileReader['list'], (source: SourceText) => Map<string, DeadPointer[]>>(
  () => memoize(() => new Map()),
);

/** The files near the top of `root`, by their names in lower case. */
const filesByName = (host: Host, root: string): Map<string, string[]> =>
  cached(indexesWith(host.files.list), root, () => {
    const index = new Map<string, string[]>();
    for (const folder of [root, ...projectFolders(host, root)]) {
      for (const { name, kind } of host.files.list(folder)) {
        if (kind === 'folder' || !/\.m\w+$/i.test(name)) continue;
        cached(index, name.toLowerCase(), () => []).push(host.path.join(folder, name));
      }
    }
    return index;
  });

/** Whether a checkout can lack the file with nothing wrong: git ignores it, or a submodule is empty. */
function mayBeAbsent(host: Host, top: string, path: string): boolean {
  const folder = ancestors(host, path).find((each) => host.files.stat(each)) ?? top;
  const isEmptySubmodule =
    host.files.list(folder).length === 0 &&
    host.files.stat(host.path.join(top, '.gitmodules')) !== undefined;
  return isEmptySubmodule || isIgnored(host, ignoreFilesAbove(host, path, top), path, false);
}

/** With no quotes around it, a path with spaces may begin a few words earlier. */
function withWordsBefore({ text }: SourceText, { span, target }: Pointer): string[] {
  const before = /(?:[^\s"'`(*]+ ){1,4}$/.exec(
    text.slice(Math.max(0, span.start - 100), span.start),
  );
  const words = before?.[0].split(/(?<= )/) ?? [];
  return words.map((_, index) => words.slice(index).join('').replaceAll('\\ ', ' ') + target);
}

function findDead(
  prompt: ResolvedPrompt,
  file: SentFile,
  bases: string[],
  top: string,
): DeadPointer[] {
  const { host, harness, discovery } = prompt;
  return pointersIn(file.source).flatMap((pointer): DeadPointer[] => {
    const { target, intent, isLink, isTentative, isGeneral } = pointer;
    if (intent === 'mention' || isTentative || isGeneral || NOT_IN_PROJECT.test(target)) return [];
    const isRetired = discovery.retiredNames?.includes(target.replace(/^\.\//, '')) ?? false;
    if (intent === 'rely') return isRetired ? [{ isRetired, namesakes: [], ...pointer }] : [];
    const isBare = !isLink && !target.includes('/');
    if (isBare && !isRetired && (GENERIC_NAME.test(target) || harness.isInstructionFile(target)))
      return [];
    // In quotes, words before the path are likelier a command than part of a name.
    if (!isLink && /^[^/]*\s/.test(target)) return [];

    const all = placesOf(prompt, bases, target);
    const places = all.filter((path) => isWithin(host, top, path));
    const isThere = (path: string): boolean =>
      !mayFollow(host, file.path, path) || host.files.stat(path) !== undefined;
    const leavesProject =
      !isWithin(host, top, all[0] ?? top) || (!isLink && places.length < all.length);
    if (
      leavesProject ||
      places.some(isThere) ||
      places.some((path) => mayBeAbsent(host, top, path))
    )
      return [];

    const spaced = isLink ? [] : withWordsBefore(file.source, pointer);
    if (spaced.some((each) => placesOf(prompt, bases, each).some(isThere))) return [];

    const name = host.path.basename(target).toLowerCase();
    const roots = bases.filter(
      (base) => isWithin(host, top, base) && mayFollow(host, file.path, base),
    );
    const namesakes = [
      ...new Set(roots.flatMap((root) => filesByName(host, root).get(name) ?? [])),
    ];
    // A path that fits in several folders is meant for whichever the agent is working in.
    const fitting = namesakes.filter((path) => path.replaceAll('\\', '/').endsWith(`/${target}`));
    return !isLink && fitting.length > 1 ? [] : [{ isRetired, namesakes, ...pointer }];
  });
}

/** The pointers in a sent file that lead nowhere. */
export function deadPointersIn(prompt: ResolvedPrompt, file: SentFile): DeadPointer[] {
  const { host, harness, workspace, discovery, assembly } = prompt;
  if (pointersIn(file.source).length === 0) return [];
  const top = gitRootOf(host, workspace.folder) ?? workspace.folder;
  // A user's own file speaks of every project, and this one need not have what it names.
  if (!isWithin(host, top, file.path)) return [];
  const bases = basesFor(prompt, file.path);
  const key = [harness.id, discovery.release.version, top, ...bases].join('\0');
  const dead = cached(resultsWith(host.files.list)(file.source), key, () =>
    findDead(prompt, file, bases, top),
  );
  if (dead.length === 0) return [];

  const spans = sentSpans(assembly, file.path);
  const sent = sentInstructions(assembly);
  const excused = new Set(sent.flatMap(({ source }) => tentativeTargets(source)));
  const isLoaded = ({ target }: Pointer): boolean =>
    !target.includes('/') &&
    assembly.files.some(({ path, source }) => source && host.path.basename(path) === target);
  return dead
    .filter(
      (each) => each.isRetired || !(excused.has(each.target) || (!each.isLink && isLoaded(each))),
    )
    .filter((each) => overlapsAny(spans, each.span) && isInProse(file.source, each));
}

const tentativeTargets = memoize((source: SourceText) =>
  pointersIn(source).flatMap(({ isTentative, target }) => (isTentative ? target : [])),
);

/** Sent text that sends the agent to a file that is gone, or counts on one that is no longer loaded. */
export const deadPointer = (prompt: ResolvedPrompt): Finding[] =>
  sentInstructions(prompt.assembly).flatMap((file): Finding[] => {
    const dead = deadPointersIn(prompt, file);
    const [first, ...others] = dead;
    if (!first) return [];
    const namesOf = (isRetired: boolean): string[] => [
      ...new Set(dead.flatMap((each) => (each.isRetired === isRetired ? redact(each.target) : []))),
    ];
    const [gone, retired] = [namesOf(false), namesOf(true)];
    const { harness, discovery } = prompt;
    const clauses = [
      gone.length > 0 &&
        `points to ${listOf(gone, MAX_NAMED)}, which ${gone.length > 1 ? 'do' : 'does'} not exist`,
      retired.length > 0 &&
        `relies on ${listOf(retired)}, which ${harness.name} ${discovery.release.version} no longer loads`,
    ];
    return [
      {
        code: 'dead-pointer',
        severity: 'information',
        path: file.path,
        span: first.span,
        message: `This file ${clauses.filter(Boolean).join(', and ')}.`,
        related: others.map(({ span, target }) => ({
          path: file.path,
          span,
          message: `It points to ${redact(target)} here.`,
        })),
      },
    ];
  });
