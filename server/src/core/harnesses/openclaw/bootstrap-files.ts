import { type Host } from '../../base/files/host';
import { isReallyWithin, isSamePlace } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import type { ConfiguredAgent } from './agents';
import { type FileName, type ReleaseRules } from './releases';

export const MAX_BOOTSTRAP_BYTES = 2 * 1024 * 1024;

/** Why the harness will not read a file that is there. */
export interface Refusal {
  readonly reason: string;
  /** What goes in the `[UNREADABLE: …]` marker. */
  readonly marker: string;
}

/** A file that the harness tries to load. It is absent when it has neither text nor a refusal. */
export interface BootstrapFile {
  readonly name: FileName;
  readonly title: string;
  readonly path: string;
  /** As the harness prints it, which differs under a linked folder or in another letter case. */
  readonly promptPath: string;
  readonly isExtra: boolean;
  readonly source?: SourceText;
  readonly refusal?: Refusal;
}

export interface WorkspacePaths {
  readonly folder: string;
  /** The same folder as the config spells it. */
  readonly promptFolder: string;
}

export const workspacePaths = (
  host: Host,
  folder: string,
  agent: ConfiguredAgent,
): WorkspacePaths => ({
  folder,
  promptFolder: isSamePlace(host, agent.workspace, folder) ? agent.workspace : folder,
});

export const identityOf = ({ path, title, source }: Omit<BootstrapFile, 'name'>) =>
  ({ path, title, source, role: 'instructions' }) as const;

type Content = Pick<BootstrapFile, 'source' | 'refusal'>;

export function readContent(
  host: Host,
  folder: string,
  path: string,
  rules: ReleaseRules,
): Content {
  const entry = host.files.stat(path);
  if (!entry) return {};
  const refuse = (reason: string, marker: string): Content => ({ refusal: { reason, marker } });
  const linkMarker = 'symlink path component not allowed';
  if (entry.isLink && rules.marksUnreadable) {
    return refuse('it is a symbolic link, which OpenClaw does not follow from 2026.8', linkMarker);
  }
  if (!isReallyWithin(host, folder, path)) {
    return refuse('it is a link that leads out of the workspace', linkMarker);
  }
  if (entry.kind === 'file' && entry.hardLinks > 1) {
    return refuse(
      `it is a hard link, which ${rules.harnessName} refuses`,
      'path must not be hardlinked',
    );
  }
  const source = readText(host, path, MAX_BOOTSTRAP_BYTES);
  if (!source || 'text' in source) return { source };
  if (entry.kind !== 'file')
    return refuse(source.error, 'path does not have the required file type');
  const isTooLarge = entry.bytes > MAX_BOOTSTRAP_BYTES;
  return refuse(
    source.error,
    isTooLarge ? `File exceeds ${MAX_BOOTSTRAP_BYTES} bytes` : source.error,
  );
}

/** The workspace's own files, in load order. Optional ones are left out when absent. */
export function rootFiles(
  host: Host,
  folders: WorkspacePaths,
  rules: ReleaseRules,
): BootstrapFile[] {
  const { folder, promptFolder } = folders;
  const listed = host.files.list(folder).map(({ name }) => name);
  return rules.loadOrder.flatMap((name) => {
    const entry = host.files.stat(host.path.join(folder, name));
    const isListed = listed.includes(name);
    const isAbsent = !isListed || (entry?.kind === 'broken-link' && rules.line !== '2026.7');
    if (rules.optional.includes(name) && isAbsent) return [];
    // A disk that ignores case finds soul.md too, and the editor knows it by that name.
    const title =
      (entry && !isListed && listed.find((other) => other.toLowerCase() === name.toLowerCase())) ||
      name;
    const path = host.path.join(folder, title);
    const promptPath = host.path.join(promptFolder, name);
    return [
      { name, title, path, promptPath, isExtra: false, ...readContent(host, folder, path, rules) },
    ];
  });
}
