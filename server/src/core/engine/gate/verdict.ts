import type { Host } from '../../base/files/host';
import type { FileEdit } from '../../model/fix';
import type { FolderModel } from '../folder-model';

export interface GateContext {
  /** With every reader of the folder, and the real limits. */
  readonly model: FolderModel;
  readonly host: Host;
  /** A path, for the user. */
  readonly shown: (path: string) => string;
}

/** What one check of the gate makes of some changes. Empty when it has nothing to say. */
export interface GateVerdict {
  /** Why they may not be made, as a sentence. */
  readonly refusal?: string;
  /** The changes, with what they need besides. */
  readonly changes?: readonly FileEdit[];
  /** Clauses for the title: what else is edited, which `check --fix` does only when told to. */
  readonly notes?: readonly string[];
  /** Clauses for the title: what is given up, which only a person may decide. */
  readonly prices?: readonly string[];
  /** The worst of those, in a few words. */
  readonly warning?: string;
  /** Unless this is true: the lines lost are memories and no rules, and make room for what was cut. */
  readonly isExchange?: boolean;
}
