// Which agent reads which file.
import { chainFoldersAmong } from '../chains';
import { isEvident, type Target } from '../detect';
import { displayPath, isWithin, realPathOf } from '../files/paths';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import type { InputFile } from '../model';
import { fileAt } from '../sent';
import { remember } from '../text/remember';
import { totalLength } from '../text/spans';
import { percent } from '../text/wording';
import { messagesOf } from './landing';
import { whyNotSent } from './sizes';

/** Scripts read these shapes: add to them, and never change or remove a field. */
export interface Reader {
  /** A harness's id. */
  readonly harness: string;
  readonly status: 'whole' | 'truncated' | 'dropped' | 'on-demand' | 'not-loaded';
  /** Where the text lands, or why it does not. */
  readonly detail: string;
  /** Set when that holds only for a launch in this folder or below. */
  readonly workingFolder?: string;
  /** True for a loss that the user probably did not mean. */
  readonly isFault: boolean;
}

export interface ReadFile {
  readonly path: string;
  readonly title: string;
  /** One for each harness, in their order. */
  readonly readers: readonly Reader[];
}

export interface Readers {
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

export const VERDICTS: Readonly<Record<Reader['status'], string>> = {
  whole: 'reads it',
  truncated: 'reads part',
  dropped: 'loses it',
  'on-demand': 'reads it later',
  'not-loaded': 'does not read it',
};

export const reads = ({ status }: Reader): boolean =>
  status !== 'not-loaded' && status !== 'dropped';

const isReached = (file: InputFile | undefined): boolean =>
  file?.source !== undefined && (!file.exclusion || file.exclusion.isDeferred === true);

/** By real path, since CLAUDE.md is often a link to AGENTS.md. */
const reachedFiles = remember(
  ({ host, assembly }: Subject) =>
    new Map(assembly.files.filter(isReached).map((file) => [realPathOf(host, file.path), file])),
);

function readerOf(subject: Subject, file: InputFile | undefined): Reader {
  const { harness, host, workspace, startedIn } = subject;
  const base = { harness: harness.id, workingFolder: startedIn };
  if (!file) return { ...base, status: 'not-loaded', detail: '', isFault: false };
  const { status, exclusion, source } = file;
  const lost = totalLength(omitted(file, 'limit'));
  const detail = [
    startedIn && `when started in ${displayPath(host, workspace.folder, startedIn)}`,
    whyNotSent(file) ?? messagesOf(subject, file).join(' and '),
    status === 'truncated' && `${percent(lost, source?.text.length ?? lost)} is cut`,
  ];
  return {
    ...base,
    status: exclusion?.isDeferred ? 'on-demand' : status === 'missing' ? 'not-loaded' : status,
    detail: detail.filter(Boolean).join(', '),
    isFault: isEvident(workspace) && (exclusion?.isFault ?? status !== 'whole'),
  };
}

/** The launch at the top, and those further down that reach a file which it does not. */
function launchesOf(top: Subject, folders: readonly string[], inspect: Inspect): Subject[] {
  const { host, assembly, discovery } = top;
  const hasUnreached = (folder: string): boolean =>
    host.files
      .list(folder)
      .filter(({ name, kind }) => kind !== 'folder' && discovery.chain?.names.includes(name))
      .some(({ name }) => !isReached(fileAt(assembly, host.path.join(folder, name))));
  const further = chainFoldersAmong(top, folders).filter(hasUnreached);
  return [top, ...further.map((folder) => inspect(top, folder))];
}

type Inspect = (target: Target, startedIn?: string) => Subject;

/** Of a harness that nobody seems to use, only what it would read in this folder is worth a row. */
const filesOf = ({ host, request, workspace, isGuest, assembly }: Subject): InputFile[] =>
  assembly.files.filter(
    (file) =>
      file.role === 'instructions' &&
      host.files.stat(file.path) &&
      (!isGuest ||
        workspace.strength !== 'assumed' ||
        (isReached(file) && isWithin(host, request.root, file.path))),
  );

/** `folders` are those below the opened one in which an agent might be started. */
export function readersOf(
  targets: readonly [Target, ...Target[]],
  folders: readonly string[],
  inspect: Inspect,
): Readers {
  const launches = targets.flatMap((target) => launchesOf(inspect(target), folders, inspect));
  const [{ host, request }] = launches as [Subject];
  const byHarness = [...new Set(targets.map(({ harness }) => harness))].map(
    (harness) => launches.filter((each) => each.harness === harness) as [Subject, ...Subject[]],
  );
  function readerAmong(all: readonly [Subject, ...Subject[]], path: string): Reader {
    const known = all.flatMap((subject) => {
      const file =
        reachedFiles(subject).get(realPathOf(host, path)) ?? fileAt(subject.assembly, path);
      return file ? { subject, file } : [];
    });
    const telling =
      known.find(({ file }) => isReached(file) || file.exclusion?.isFault) ??
      known.find(({ subject }) => subject.startedIn === host.path.dirname(path)) ??
      known[0];
    return readerOf(telling?.subject ?? all[0], telling?.file);
  }
  const order = (path: string): string =>
    `${Number(!isWithin(host, request.root, path))}${host.path.dirname(path)}\0${path}`;
  const paths = [...new Set(launches.flatMap(filesOf).map(({ path }) => path))];
  return {
    schemaVersion: 1,
    root: request.root,
    harnesses: byHarness.map(([{ harness, discovery, workspace }]) => ({
      id: harness.id,
      name: harness.name,
      version: discovery.release.version,
      evidence: workspace.strength === 'assumed' ? null : workspace.evidence,
    })),
    files: paths
      .sort((a, b) => (order(a) < order(b) ? -1 : 1))
      .map((path) => ({
        path,
        title: displayPath(host, request.root, path),
        readers: byHarness.map((all) => readerAmong(all, path)),
      })),
  };
}
