import * as vscode from 'vscode';
import type { OptionChoice } from '../../server/src/protocol';
import { automatic, pick, type Item, type Picking } from './pickers';

const written = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** As `--set` reads a value: JSON, or else a string. */
function parse(text: string, { input }: OptionChoice): unknown {
  try {
    return input === 'text' ? text : JSON.parse(text);
  } catch {
    return text;
  }
}

/** `undefined` when the user gives up. */
async function ask(option: OptionChoice, { picks, overview }: Picking): Promise<unknown> {
  const { name, description, input } = option;
  if (input === 'file' || input === 'folder') {
    const chosen = await vscode.window.showOpenDialog({
      title: name,
      defaultUri: vscode.Uri.parse(overview.uri),
      canSelectFiles: input === 'file',
      canSelectFolders: input === 'folder',
    });
    return chosen?.[0]?.fsPath;
  }
  const earlier = picks.of(overview.rootUri).options?.[name];
  const text = await vscode.window.showInputBox({
    title: name,
    prompt: input === 'json' ? `${description} Write it as JSON.` : description,
    value: earlier === undefined ? '' : written(earlier),
  });
  return text === undefined ? undefined : parse(text, option);
}

async function pickValue(option: OptionChoice, picking: Picking): Promise<void> {
  const { picks, overview } = picking;
  const { name, input, shown } = option;
  const set = (value: unknown) => picks.setOption(overview.rootUri, name, value);
  const askAndSet = async (): Promise<void> => {
    const value = await ask(option, picking);
    if (value !== undefined) await set(value);
  };
  const suggestions = input === 'boolean' ? [true, false] : (option.suggestions ?? []);
  const isPicked = picks.of(overview.rootUri).options?.[name] !== undefined;
  if (suggestions.length === 0 && !isPicked) return askAndSet();

  const items = suggestions.map((value): Item => ({
    label: written(value),
    isCurrent: written(value) === shown,
    choose: () => set(value),
  }));
  if (input !== 'boolean') items.push({ label: 'Another value…', choose: askAndSet });
  return pick(name, [...items, automatic(() => set(undefined))]);
}

/** Sets one of the options that the harness is started with, such as its model. */
export function pickOption(picking: Picking): Promise<void> {
  const items = picking.offered.options.map((option) => ({
    label: option.name,
    description: option.shown,
    detail: option.description,
    isCurrent: option.shown !== undefined,
    choose: () => pickValue(option, picking),
  }));
  return pick('Launch Option', items);
}
