import { withChanges } from '../fixes/fix';
import type { Subject } from '../inspect';
import type { FileStatus, Unit } from '../model';
import { fileAt } from '../sent';
import { fileChanges, type FileChange } from './files';

/** What becomes of a file once the harness's own upgrade step has rewritten it. */
export interface MigrationOutcome {
  /** Completes "Once …". */
  readonly step: string;
  readonly path: string;
  readonly title: string;
  readonly status: FileStatus;
  readonly used: number;
  readonly limit: number;
  readonly unit: Unit;
  /** What that step changes in the prompt, in this file and in those that share a limit with it. */
  readonly files: readonly FileChange[];
}

export function migrationOutcome(subject: Subject): MigrationOutcome | null {
  const migration = subject.harness.migrationOf?.(subject);
  if (!migration) return null;
  const host = withChanges(subject.host, [migration.change]);
  const assembly = subject.rediscover(host).assemble(subject.session);
  const file = fileAt(assembly, migration.change.path);
  if (!file?.budget) return null;
  const { path, title, status } = file;
  const { used, limit } = file.budget;
  const files = fileChanges(subject, { ...subject, host, assembly });
  const { step } = migration;
  return { step, path, title, status, used, limit: limit.value, unit: limit.unit, files };
}
