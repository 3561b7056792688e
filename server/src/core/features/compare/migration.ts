import { withChanges } from '../../model/fix';
import type { ResolvedPrompt } from '../../contract/harness';
import type { FileStatus } from '../../model/assembly';
import type { Unit } from '../../base/text/measure';
import { fileAt } from '../../model/queries';
import { fileChanges, type FileChange } from './files';

/** What becomes of a file once the harness's own upgrade step has rewritten it. */
export interface MigrationOutcome {
  /** Completes "Once …". */
  readonly step: string;
  readonly path: string;
  /** The file whose text it takes over. */
  readonly retired: string;
  readonly title: string;
  readonly status: FileStatus;
  readonly used: number;
  readonly limit: number;
  readonly unit: Unit;
  /** What that step changes in the prompt, in this file and in those that share a limit with it. */
  readonly files: readonly FileChange[];
}

export function migrationOutcome(prompt: ResolvedPrompt): MigrationOutcome | null {
  const migration = prompt.harness.migrationOf?.(prompt);
  if (!migration) return null;
  const host = withChanges(prompt.host, [migration.change]);
  const assembly = prompt.rediscover(host).discovery.assemble(prompt.session);
  const file = fileAt(assembly, migration.change.path);
  if (!file?.budget) return null;
  const { path, title, status } = file;
  const { used, limit } = file.budget;
  const files = fileChanges(prompt, { ...prompt, host, assembly });
  const { step, retired } = migration;
  return { step, path, retired, title, status, used, limit: limit.value, unit: limit.unit, files };
}
