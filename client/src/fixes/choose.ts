import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import type { FitChoices } from '../../../server/src/protocol';
import { asPlainLabel } from '../messages';
import type { Server } from '../server';
import type { Fixes } from '.';

const sized = (size: number, unit: string): string =>
  `${size.toLocaleString('en')} ${size === 1 ? unit.slice(0, -1) : unit}`;

/** An estimate, as the pointer's words and the headings that go depend on the choice. */
function verdictOn({ entries, limits }: FitChoices, kept: ReadonlySet<number>): string {
  const gauges = limits.map(({ used, limit, unit }, which) => {
    const size = entries.reduce(
      (total, { stays, sizes }, index) =>
        total + (Number(kept.has(index)) - Number(stays)) * (sizes[which] ?? 0),
      used,
    );
    return { size: Math.max(0, size), limit, unit };
  });
  const [fullest] = gauges.sort((a, b) => b.size / b.limit - a.size / a.limit);
  if (!fullest) return '';
  const { size, limit, unit } = fullest;
  return size > limit
    ? `about ${sized(size - limit, unit)} too many`
    : `fits, at about ${Math.floor((100 * size) / limit)}% of ${sized(limit, unit)}`;
}

/** The indexes of the entries that stay; nothing if the user gives up. */
function pickEntries(choices: FitChoices): Promise<number[] | undefined> {
  const { entries, limits } = choices;
  const hasOneFile = entries.every(({ file }) => file === entries[0]?.file);
  const items = entries.map(({ label, file, isRule, stays, sizes }, index) => ({
    label: asPlainLabel(label),
    description: [
      sized(sizes.at(-1) ?? 0, limits.at(-1)?.unit ?? ''),
      isRule && 'rule',
      !hasOneFile && file,
    ]
      .filter(Boolean)
      .join(' · '),
    index,
    stays,
  }));
  const picker = vscode.window.createQuickPick<(typeof items)[number]>();
  const indexesOf = (some: readonly { index: number }[]): number[] =>
    some.map(({ index }) => index);
  const judge = (kept: readonly { index: number }[]): void => {
    picker.title = `Fit to Budget: ${verdictOn(choices, new Set(indexesOf(kept)))}`;
  };
  picker.placeholder = 'Ticked entries stay. The others move to the archive.';
  picker.canSelectMany = picker.ignoreFocusOut = picker.matchOnDescription = true;
  picker.items = items;
  picker.selectedItems = items.filter(({ stays }) => stays);
  judge(picker.selectedItems);
  picker.onDidChangeSelection(judge);
  return new Promise<number[] | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(indexesOf(picker.selectedItems)));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

/** Fit to budget, with the user's own choice of what stays. */
export async function chooseWhatStays(
  server: Server,
  fixes: Fixes,
  uri: string,
  range: Range,
): Promise<void> {
  const choices = await server.request('promptInspector/fitChoices', { uri, range });
  if (!choices) {
    return void vscode.window.showWarningMessage(
      'There is nothing to fit here. Open a file that a limit cuts.',
    );
  }
  const kept = await pickEntries(choices);
  const id = kept && (await server.request('promptInspector/fitFix', { kept }));
  if (id) await fixes.apply(id);
}
