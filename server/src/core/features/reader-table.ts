// Which agent reads which file.
import type { FolderModel } from '../engine/folder-model';
import { readersBelow } from '../engine/readers';
import { isDetected, type Reader, type ResolvedPrompt } from '../contract/harness';
import { displayPath, isWithin, realPathOf } from '../base/files/paths';
import { isSkill } from '../analysis/rules/skills';
import type { InputFile } from '../model/assembly';
import { fileAt } from '../model/queries';
import { memoize } from '../base/memoize';
import { listOf } from '../base/text/wording';
import { messagesOf } from './landing';
import { describeCut, whyNotSent } from './sizes';
import { unmirroredFilesIn, type UnmirroredFile } from './unmirrored-files';

/** Scripts read these shapes: add to them, and never change or remove a field. */
export interface Reading {
  /** A harness's id. */
  readonly harness: string;
  readonly status: 'whole' | 'truncated' | 'dropped' | 'on-demand' | 'not-loaded' | 'unknown';
  /** Where the text lands, or why it does not. */
  readonly detail: string;
  /** Whose prompt that is of. The agent is named only where several share the workspace. */
  readonly workspace: string;
  readonly agent?: string;
  /** Set when that holds only for a launch in this folder or below. */
  readonly workingFolder?: string;
  /** Set for a skill that is not seen from some folders below, which `detail` names. */
  readonly isLostBelow?: boolean;
  /** True for a loss that the user probably did not mean. */
  readonly isFault: boolean;
}

export interface ReadFile {
  readonly path: string;
  readonly title: string;
  /** Of a skill, or a listed rule, command or subagent, the model gets an entry, and the rest when it asks. */
  readonly kind: 'instructions' | 'skill' | 'listed';
  /** One for each harness, in their order. */
  readonly readers: readonly Reading[];
}

export interface ReaderTable {
  readonly schemaVersion: 1;
  readonly root: string;
  readonly harnesses: readonly {
    readonly id: string;
    readonly name: string;
    readonly version: string;
    /** Null when there is no sign that it is used here. */
    readonly evidence: string | null;
  }[];
  readonly files: readonly ReadFile[];
  readonly unmirrored: readonly UnmirroredFile[];
}

const VERDICTS: Readonly<Record<Reading['status'], (verb: string) => string>> = {
  whole: (verb) => `${verb}s it`,
  truncated: (verb) => `${verb}s part`,
  dropped: () => 'loses it',
  'on-demand': (verb) => `${verb}s it later`,
  'not-loaded': (verb) => `does not ${verb} it`,
  unknown: () => 'not known',
};

export const describeReading = ({ kind }: ReadFile, { status }: Reading): string =>
  VERDICTS[status](kind === 'instructions' ? 'read' : 'see');

export const reads = ({ status }: Reading): boolean =>
  status === 'whole' || status === 'truncated' || status === 'on-demand';

const MAX_NAMED = 3;

const isReached = (file: InputFile | undefined): boolean =>
  file?.source !== undefined && (!file.exclusion || file.exclusion.isDeferred === true);

/** By real path, since CLAUDE.md is often a link to AGENTS.md. */
const reachedFiles = memoize(
  ({ host, assembly }: ResolvedPrompt) =>
    new Map(assembly.files.filter(isReached).map((file) => [realPathOf(host, file.path), file])),
);

function readingOf(
  prompt: ResolvedPrompt,
  file: InputFile | undefined,
  kind: ReadFile['kind'],
  isChecked: boolean,
): Reading {
  const { harness, host, workspace, startedIn } = prompt;
  const base = {
    harness: harness.id,
    workspace: workspace.folder,
    agent: workspace.agent,
    workingFolder: startedIn,
  };
  if (!file) {
    const { skillPlaces } = harness;
    if (kind === 'skill' && skillPlaces === undefined) {
      return { ...base, status: 'unknown', detail: 'its skills are not mirrored', isFault: false };
    }
    const detail = kind === 'skill' ? `it looks for skills in ${skillPlaces}` : '';
    return { ...base, status: 'not-loaded', detail, isFault: false };
  }
  const { status, exclusion, cutBy } = file;
  // Another agent may be sent the whole of a rule that this one only lists.
  const isOnlyListed = kind === 'instructions' && file.role === 'listed' && status === 'whole';
  const atStart = status === 'missing' ? 'not-loaded' : status;
  const detail = [
    status === 'truncated' && describeCut(file) + (cutBy ? ` by the ${cutBy.name} limit` : ''),
    startedIn && `when started in ${displayPath(host, workspace.folder, startedIn)}`,
    whyNotSent(file) ?? (status === 'whole' && messagesOf(prompt, file).join(' and ')),
  ];
  return {
    ...base,
    status: exclusion?.isDeferred || isOnlyListed ? 'on-demand' : atStart,
    detail: detail.filter(Boolean).join(', '),
    isFault:
      isChecked &&
      (exclusion
        ? exclusion.isFault && !exclusion.mayBeMeant && isDetected(workspace)
        : status !== 'whole' && workspace.confidence !== 'assumed'),
  };
}

/** The launch at the top, and those further down that reach a file which it does not. */
function withLaunchesBelow(model: FolderModel, reader: Reader): ResolvedPrompt[] {
  const top = model.inspect(reader);
  const { host, assembly, discovery } = top;
  const hasUnreached = ({ startedIn = '' }: Reader): boolean =>
    host.files
      .list(startedIn)
      .filter(({ name, kind }) => kind !== 'folder' && discovery.chain?.names.includes(name))
      .some(({ name }) => !isReached(fileAt(assembly, host.path.join(startedIn, name))));
  // One launch below is enough to show whether the skills at the top are lost there.
  const hasSkills = assembly.files.some(({ role }) => role === 'listed');
  const below = readersBelow(top, model.tree).filter(
    (each, index) => hasUnreached(each) || (hasSkills && index === 0),
  );
  return [top, ...below.map((each) => model.inspect(each))];
}

export function readerTableOf(model: FolderModel): ReaderTable {
  const { root } = model.options;
  const { shown, checked, unused } = model.topReaders;
  const readers = [...new Set([...shown, ...checked, ...unused()])];
  const prompts = readers.flatMap((reader) => withLaunchesBelow(model, reader));
  const [{ host }] = prompts as [ResolvedPrompt];
  const byHarness = [...new Set(readers.map(({ harness }) => harness))].map(
    (harness) => prompts.filter((each) => each.harness === harness) as [ResolvedPrompt],
  );
  const isChecked = ({ harness }: ResolvedPrompt): boolean =>
    checked.some((each) => each.harness === harness);

  function readingAmong(
    all: readonly [ResolvedPrompt],
    path: string,
    kind: ReadFile['kind'],
  ): Reading {
    const known = all.flatMap((prompt) => {
      const file =
        reachedFiles(prompt).get(realPathOf(host, path)) ?? fileAt(prompt.assembly, path);
      return file ? { prompt, file } : [];
    });
    const { prompt = all[0], file } =
      known.find(({ file }) => file.status === 'truncated' || file.status === 'dropped') ??
      known.find(({ file }) => isReached(file) || file.exclusion?.isFault) ??
      known.find(({ prompt }) => prompt.startedIn === host.path.dirname(path)) ??
      known[0] ??
      {};
    const reading = readingOf(prompt, file, kind, isChecked(prompt));
    const without = known.flatMap((each) => (!isReached(each.file) && each.prompt.startedIn) || []);
    if (kind !== 'skill' || reading.status !== 'whole' || without.length === 0) return reading;
    const folders = without.map((folder) => displayPath(host, root, folder));
    const detail = `but not when started in ${listOf(folders, MAX_NAMED)}`;
    return { ...reading, detail, isLostBelow: true };
  }

  // Of a harness that nobody seems to use, only what it would read in this folder is worth a row.
  const filesOf = (prompt: ResolvedPrompt): InputFile[] =>
    prompt.assembly.files.filter(
      (file) =>
        file.role !== 'builtin' &&
        host.files.stat(file.path) &&
        (isChecked(prompt) ||
          prompt.workspace.confidence !== 'assumed' ||
          (isReached(file) && isWithin(host, root, file.path))),
    );
  const kinds = new Map<string, ReadFile['kind']>();
  for (const file of prompts.flatMap(filesOf)) {
    const isSent = file.role === 'instructions' || kinds.get(file.path) === 'instructions';
    const otherKind = isSent ? 'instructions' : 'listed';
    kinds.set(file.path, isSkill(host, file) ? 'skill' : otherKind);
  }
  const order = (path: string): string =>
    `${kinds.get(path)}${Number(!isWithin(host, root, path))}${host.path.dirname(path)}\0${path}`;
  return {
    schemaVersion: 1,
    root,
    harnesses: byHarness.map(([{ harness, discovery, workspace }]) => ({
      id: harness.id,
      name: harness.name,
      version: discovery.release.version,
      evidence: workspace.confidence === 'assumed' ? null : workspace.evidence,
    })),
    files: [...kinds]
      .sort(([a], [b]) => (order(a) < order(b) ? -1 : 1))
      .map(([path, kind]) => ({
        path,
        title: displayPath(host, root, path),
        kind,
        readers: byHarness.map((all) => readingAmong(all, path, kind)),
      })),
    unmirrored: unmirroredFilesIn(host, root),
  };
}
