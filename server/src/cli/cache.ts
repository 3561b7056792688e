import {
  advise,
  capitalise,
  FolderModel,
  gateFix,
  planAsFix,
  reportDiagnostic,
  withHistory,
} from '../core';
import { SaveError, saveChanges } from '../node/save';
import { cacheText } from './cache-text';
import { inspectFirst } from './first-prompt';
import { diagnosticsText, shortPath } from './diagnostics-text';
import { historyFor } from './history';
import { UsageError, type CommonFlags } from './open-folder';
import { printable, printJson, printLines } from './terminal';

type CacheFlags = CommonFlags & { readonly json?: boolean; readonly apply?: boolean };

const CACHE_CODES = ['volatile-in-stable', 'frequently-edited', 'boundary-misplaced'];

export async function run(folder: string, flags: CacheFlags): Promise<void> {
  const plain = inspectFirst(folder, flags);
  const history = await historyFor(plain);
  const today = withHistory(plain, history);
  const advice = await advise(today, history, () => undefined);
  const { report } = advice;
  const model = new FolderModel(today.inspectOptions, { host: () => today.host });
  const { changes, disabled, prices = [] } = gateFix(model, planAsFix(today, advice.changes));
  const refusal =
    disabled && advice.changes.length > 0 ? `The plan cannot be applied. ${disabled}` : null;
  if (flags.apply && refusal) throw new UsageError(refusal);
  const diagnostics = today.findings
    .filter(({ code }) => CACHE_CODES.includes(code))
    .map((finding) => reportDiagnostic(today.host, finding));
  try {
    if (flags.apply) saveChanges(changes);
  } catch (error) {
    throw error instanceof SaveError ? new UsageError(error.message) : error;
  }

  const saved = flags.apply ? changes.map(({ path }) => path) : [];
  if (flags.json)
    return printJson({ schemaVersion: 1, ...report, diagnostics, saved, prices, refusal });
  const guesses = diagnostics.filter(({ code }) => code !== 'frequently-edited');
  const outcome = [
    ...prices.map((price) => `${capitalise(price)}.`),
    flags.apply
      ? `Saved ${saved.map(shortPath).join(', ')}.`
      : 'Run again with --apply to make these moves.',
  ];
  printLines([
    ...cacheText(report),
    ...(advice.changes.length > 0
      ? ['', printable(refusal ?? outcome.join(' '))]
      : guesses.length > 0
        ? ['', ...diagnosticsText(inspection.host, guesses)]
        : []),
  ]);
}
