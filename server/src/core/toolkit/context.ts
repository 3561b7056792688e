import type { Host } from '../base/files/host';
import { displayPath } from '../base/files/paths';
import type { Finding } from '../model/finding';
import type { Launch } from '../contract/launch';
import { workingFolderOf } from './working-folder';

/** What each step of one discovery needs. A harness extends it with its launch and its settings. */
export interface DiscoveryContext {
  readonly host: Host;
  /** The workspace's folder. */
  readonly folder: string;
  /** The folder that the harness is started in. */
  readonly cwd: string;
  /** Each step adds its own. */
  readonly findings: Finding[];
  /** A path as titles and messages spell it. */
  readonly shown: (path: string) => string;
}

export const discoveryContext = (host: Host, folder: string, launch: Launch): DiscoveryContext => ({
  host,
  folder,
  cwd: workingFolderOf(host, folder, launch),
  findings: [],
  shown: (path) => displayPath(host, folder, path),
});
