import * as vscode from 'vscode';
import type { Picking } from './pickers';

/** Beyond any model's context window. */
const MAX_LIMIT = 10_000_000;

/** Takes 12000, 12,000, 12.000 and 12k alike. */
function parseLimit(text: string): number | undefined {
  const plain = text.trim().replace(/[,.'_\s](?=\d{3}(?!\d))/g, '');
  const value = /^\d+(?:\.\d+)?k$/i.test(plain) ? 1000 * parseFloat(plain) : Number(plain);
  return value >= 1 && value <= MAX_LIMIT ? Math.floor(value) : undefined;
}

/** Shows the cut at each value as it is typed. Enter keeps the last one, and Escape puts back. */
export async function tryLimit({ picks, overview, offered: { limits } }: Picking): Promise<void> {
  if (limits.length === 0) {
    void vscode.window.showInformationMessage('This agent has no limit that can be changed.');
    return;
  }
  const items = limits.map((limit) => ({
    ...limit,
    description: `now ${limit.value.toLocaleString('en')}`,
  }));
  const limit = await vscode.window.showQuickPick(items, { title: 'Try a Limit' });
  if (!limit) return;

  const before = { [limit.option]: picks.trialsOf(overview)[limit.option] };
  const show = (text: string): string | undefined => {
    const value = parseLimit(text);
    if (value === undefined) return 'Enter a number from 1 to 10,000,000.';
    picks.setTrials(overview, { [limit.option]: value === limit.realValue ? undefined : value });
    return undefined;
  };
  const answer = await vscode.window.showInputBox({
    title: `Try a ${limit.label.toLowerCase()}`,
    value: String(limit.value),
    prompt: 'No config is changed.',
    validateInput: show,
  });
  if (answer === undefined) picks.setTrials(overview, before);
  else show(answer);
}

export function stopTrying({ picks, overview, offered }: Picking): void {
  const ended = offered.limits.map(({ option }) => [option, undefined] as const);
  picks.setTrials(overview, Object.fromEntries(ended));
}
