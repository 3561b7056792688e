import {
  captureAdvice,
  captureWarning,
  countOf,
  describeVerification,
  listOf,
  verificationOf,
  type Verification,
} from '../core';
import { shortPath } from './diagnostics-text';
import { inspectFirst, shown } from './first-prompt';
import { UsageError, type CommonFlags } from './open-folder';
import { printable, printJson, printLines, styled } from './terminal';

const OUTCOMES = {
  missing: 'is predicted, and is not in the real prompt',
  extra: 'is in the real prompt, and is not predicted',
  changed: 'was sent otherwise than predicted',
};

function differenceLines({
  kind,
  title,
  line,
  predicted,
  real,
  bugReport,
}: NonNullable<Verification['difference']>): string[] {
  return [
    '',
    printable(`First difference: ${title}${line ? `:${line}` : ''} ${OUTCOMES[kind]}.`),
    printable(`  predicted  ${predicted}`),
    printable(`  real       ${real}`),
    '',
    'If that run had other options or settings, give them with --set. Otherwise please report this,',
    'which holds none of your text:',
    ...bugReport.split('\n').map((each) => printable(`  ${each}`)),
  ];
}

export function run(folder: string, flags: CommonFlags & { readonly json?: boolean }): void {
  const prompt = shown(inspectFirst(folder, flags));
  const verification = verificationOf(prompt);
  if (!verification) {
    const { harness, capture } = prompt;
    const words = [
      `There is no real prompt of ${harness.name} for this folder.`,
      captureWarning(capture),
      captureAdvice(capture),
    ];
    throw new UsageError(words.filter(Boolean).join(' '));
  }
  const { difference, compared, leftOut, capture } = verification;
  process.exitCode = difference ? 1 : 0;
  if (flags.json) return printJson({ schemaVersion: 1, ...verification });
  printLines([
    styled(
      difference ? 'red' : 'green',
      printable(`${describeVerification(verification, prompt.host.now)}.`),
    ),
    `Compared ${countOf(compared, 'files')} with the ${capture.format} ${shortPath(capture.path)}.`,
    ...(leftOut.length > 0
      ? [printable(`Left out, as changed since or not captured: ${listOf(leftOut)}.`)]
      : []),
    ...(difference ? differenceLines(difference) : []),
  ]);
}
