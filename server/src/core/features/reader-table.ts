// Which agent reads which file.
import type { FolderModel } from '../engine/folder-model';
import { readersBelow } from '../engine/readers';
import { isDetected, type Reader, type ResolvedPrompt } from '../contract/harness';
import { displayPath, isWithin, realPathOf } from '../base/files/paths';
import { omitted } from '../model/input-file';
import type { InputFile } from '../model/assembly';
import { fileAt } from '../model/queries';
import { memoize } from '../base/memoize';
import { totalLength } from '../base/text/spans';
import { percent } from '../base/text/wording';
import { messagesOf } from './landing';
import { whyNotSent } from './sizes';

/** Scripts read these shapes: add to them, and never change or remove a field. */
export interface Reading {
  /** A harness's id. */
  readonly harness: string;
  readonly status: 'whole' | 'truncated' | 'dropped' | 'on-demand' | 'not-loaded';
  /** Where the text lands, or why it does not. */
  readonly detail: string;
  /** Whose prompt that is of. The agent is named only where several share the workspace. */
  readonly workspace: string;
  readonly agent?: string;
  /** Set when that holds only for a launch in this folder or below. */
  readonly workingFolder?: string;
  /** True for a loss that the user probably did not mean. */
  readonly isFault: boolean;
}

export interface ReadFile {
  readonly path: string;
  readonly title: string;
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
}

export const VERDICTS: Readonly<Record<Reading['status'], string>> = {
  whole: 'reads it',
  truncated: 'reads part',
  dropped: 'loses it',
  'on-demand': 'reads it later',
  'not-loaded': 'does not read it',
};

export const reads = ({ status }: Reading): boolean =>
  status !== 'not-loaded' && status !== 'dropped';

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
  isChecked: boolean,
): Reading {
  const { harness, host, workspace, startedIn } = prompt;
  const base = {
    harness: harness.id,
    workspace: workspace.folder,
    agent: workspace.agent,
    workingFolder: startedIn,
  };
  if (!file) return { ...base, status: 'not-loaded', detail: '', isFault: false };
  const { status, exclusion, source } = file;
  const lost = totalLength(omitted(file, 'limit'));
  const detail = [
    startedIn && `when started in ${displayPath(host, workspace.folder, startedIn)}`,
    whyNotSent(file) ?? messagesOf(prompt, file).join(' and '),
    status === 'truncated' && `${percent(lost, source?.text.length ?? lost)} is cut`,
  ];
  return {
    ...base,
    status: exclusion?.isDeferred ? 'on-demand' : status === 'missing' ? 'not-loaded' : status,
    detail: detail.filter(Boolean).join(', '),
    isFault:
      isChecked &&
      (exclusion
        ? exclusion.isFault && isDetected(workspace)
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
  const below = readersBelow(top, model.tree).filter(hasUnreached);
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

  function readingAmong(all: readonly [ResolvedPrompt], path: string): Reading {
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
    return readingOf(prompt, file, isChecked(prompt));
  }

  // Of a harness that nobody seems to use, only what it would read in this folder is worth a row.
  const filesOf = (prompt: ResolvedPrompt): InputFile[] =>
    prompt.assembly.files.filter(
      (file) =>
        file.role === 'instructions' &&
        host.files.stat(file.path) &&
        (isChecked(prompt) ||
          prompt.workspace.confidence !== 'assumed' ||
          (isReached(file) && isWithin(host, root, file.path))),
    );
  const order = (path: string): string =>
    `${Number(!isWithin(host, root, path))}${host.path.dirname(path)}\0${path}`;
  const paths = [...new Set(prompts.flatMap(filesOf).map(({ path }) => path))];
  return {
    schemaVersion: 1,
    root,
    harnesses: byHarness.map(([{ harness, discovery, workspace }]) => ({
      id: harness.id,
      name: harness.name,
      version: discovery.release.version,
      evidence: workspace.confidence === 'assumed' ? null : workspace.evidence,
    })),
    files: paths
      .sort((a, b) => (order(a) < order(b) ? -1 : 1))
      .map((path) => ({
        path,
        title: displayPath(host, root, path),
        readers: byHarness.map((all) => readingAmong(all, path)),
      })),
  };
}
