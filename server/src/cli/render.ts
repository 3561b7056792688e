import { captureAdvice, captureWarning, hasPlaceholders, renderPrompt } from '../core';
import { inspectFirst, shown } from './first-prompt';
import type { CommonFlags } from './open-folder';
import { printable, printLines } from './terminal';

export function run(folder: string, flags: CommonFlags & { zone?: 'stable' | 'volatile' }): void {
  const inspection = shown(inspectFirst(folder, flags));
  const part = flags.zone ?? 'whole';
  const prompt = renderPrompt(inspection, part);
  // A pipe or a file gets the exact bytes; a terminal gets text that cannot drive it.
  if (process.stdout.isTTY) printLines([prompt.replace(/[^\n\t]+/g, printable)]);
  else process.stdout.write(prompt);

  for (const { code, message } of inspection.findings) {
    if (code === 'invalid-config') console.error(`warning: ${printable(message)}`);
  }
  const warning = captureWarning(inspection.capture);
  if (warning) console.error(`warning: ${printable(warning)}`);
  if (process.stderr.isTTY && hasPlaceholders(inspection.assembly, part)) {
    const note = `note: The lines in brackets stand for ${inspection.harness.name}'s own text.`;
    console.error([note, captureAdvice(inspection.capture)].filter(Boolean).join(' '));
  }
}
