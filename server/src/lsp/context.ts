import type { ClientSupport } from './client-support';
import type { OfferedFixes } from './offered-fixes';
import type { DiskWatch } from './disk-watch';
import type { Problems } from './problems';
import type { Plans } from './plans';
import type { EditorSettings } from './settings';
import type { ServerState } from './server-state';

export interface Context {
  readonly state: ServerState;
  readonly settings: EditorSettings;
  readonly plans: Plans;
  readonly problems: Problems;
  readonly support: ClientSupport;
  readonly offeredFixes: OfferedFixes;
  readonly lensCommand?: string;
  readonly chooseCommand?: string;
  /** Resolves once the latest settings are in, and rejects once the server is shut down. */
  readonly whenReady: () => Promise<void>;
  readonly diskWatch: DiskWatch;
  /** Has the editor ask again for all that it shows. */
  readonly announce: () => void;
}
