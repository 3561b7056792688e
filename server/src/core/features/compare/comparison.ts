import type { ReportDiagnostic } from '../report';
import type { TokenizerName } from '../../base/text/tokenizers';
import type { SessionKind } from '../../model/assembly';
import type { MigrationOutcome } from './migration';
import type { Difference } from './prompts';

export interface ComparedPrompt {
  readonly label: string;
  readonly harness: { readonly id: string; readonly version: string };
  readonly session: SessionKind;
  readonly fingerprint: string;
  readonly text: string;
}

export interface Comparison extends Difference {
  readonly before: ComparedPrompt;
  readonly after: ComparedPrompt;
  readonly tokenizer: TokenizerName;
  /** The findings that only the later side has. */
  readonly diagnostics: readonly ReportDiagnostic[];
  readonly migration: MigrationOutcome | null;
  readonly notes: readonly string[];
}
