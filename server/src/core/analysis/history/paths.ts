// Which paths a commit must touch to be part of a prompt's history.
import type { FileReader } from '../../base/files/host';
import type { ResolvedPrompt } from '../../contract/harness';
import type { History } from './index';

/** The prompt's files, and those that it would hold if they were there. */
export function pathsThatDecide(today: ResolvedPrompt): string[] {
  const { host, harness, assembly } = today;
  const absent: string[] = [];
  const files: FileReader = {
    stat(path) {
      const entry = host.files.stat(path);
      if (!entry) absent.push(path);
      return entry;
    },
    list: host.files.list,
    read: (path) => host.files.read(path),
    open: (path) => host.files.open(path),
  };
  today.rediscover({ ...host, files });
  // Notes that merely lie beside the prompt's files would use up the commits that are read.
  const own = assembly.files.filter(
    ({ path, status }) =>
      status !== 'not-loaded' || harness.isInstructionFile(host.path.basename(path)),
  );
  return [...own.map(({ path }) => path), ...absent];
}

export const pathsEverIn = ({ versions }: History): string[] => [
  ...new Set(versions.flatMap(({ layout }) => [...layout.keys()])),
];
