import * as vscode from 'vscode';
import type { Overview } from '../../server/src/protocol';
import type { Picks } from './picks';

/** Takes 12000, 12,000, 12.000 and 12k alike. */
function parseLimit(text: string): number | undefined {
  const plain = text.trim().replace(/[,.'_\s](?=\d{3}(?!\d))/g, '');
  const value = /^\d+(?:\.\d+)?k$/i.test(plain) ? 1000 * parseFloat(plain) : Number(plain);
  return Number.isFinite(value) && value >= 1 ? Math.floor(value) : undefined;
}

/** Shows the cut at each value as it is typed. Enter keeps the last one, and Escape puts back. */
export async function tryLimit(picks: Picks, { rootUri, limits }: Overview): Promise<void> {
  const items = limits.map((limit) => ({
    ...limit,
    description: `now ${limit.value.toLocaleString('en')}`,
  }));
  const limit = await vscode.window.showQuickPick(items, { title: 'Try a Limit' });
  if (!limit) return;

  const before = picks.trialsOf(rootUri);
  const show = (text: string): string | undefined => {
    const value = parseLimit(text);
    if (value === undefined) return 'Enter a positive number, such as 12000.';
    if (value !== limit.value) picks.setTrials(rootUri, { ...before, [limit.option]: value });
    else picks.setTrials(rootUri, before);
    return undefined;
  };
  const answer = await vscode.window.showInputBox({
    title: `Try a ${limit.label.toLowerCase()}`,
    value: String(limit.value),
    prompt: 'No config is changed.',
    validateInput: show,
  });
  if (answer === undefined) picks.setTrials(rootUri, before);
  else show(answer);
}

export const stopTrying = (picks: Picks, { rootUri }: Overview): void =>
  picks.setTrials(rootUri, {});
