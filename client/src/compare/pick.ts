import * as vscode from 'vscode';
import type { Offer } from '../../../server/src/protocol';
import { asPlainLabel } from '../messages';

interface Item extends vscode.QuickPickItem {
  readonly choose?: () => Promise<string | undefined> | string;
}

const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });

async function askRevision(): Promise<string | undefined> {
  const ref = await vscode.window.showInputBox({
    title: 'Compare Final Prompt With a Revision',
    placeHolder: 'A branch, a tag or a commit, such as main or HEAD~3',
  });
  return ref?.trim() ? `git:${ref.trim()}` : undefined;
}

async function askCapture(): Promise<string | undefined> {
  const files = await vscode.window.showOpenDialog({
    title: 'Compare Final Prompt With a Capture',
    openLabel: 'Compare',
  });
  return files?.[0] && `capture:${files[0].fsPath}`;
}

/** What to compare with, spelt as the server reads it. */
export async function pickAgainst(offers: readonly Offer[]): Promise<string | undefined> {
  function group(name: Offer['group'], ...extras: Item[]): Item[] {
    const items = offers
      .filter((offer) => offer.group === name)
      .map(({ label, description, against }) => ({
        label: asPlainLabel(label),
        description,
        choose: () => against,
      }));
    return items.length > 0 ? [separator(name), ...items, ...extras] : [];
  }
  const captures = group('capture');
  const items = [
    ...group('git', { label: 'Another revision…', choose: askRevision }),
    ...group('release'),
    ...group('session'),
    ...group('harness'),
    ...(captures.length > 0 ? captures : [separator('capture')]),
    { label: 'A capture file…', description: 'a prompt that was really sent', choose: askCapture },
  ];
  const options = { title: 'Compare Final Prompt With', matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.choose?.();
}
