import * as vscode from 'vscode';
import type { OptionChoice } from '../../server/src/protocol';
import { pickedOption } from './picked';
import { automatic, pick, type Item, type Picking } from './pickers';

const written = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** As `--set` reads a value: JSON, or else a string. What starts like JSON must be JSON. */
function parse(text: string, { input }: OptionChoice): { value: unknown } | { error: string } {
  try {
    return { value: input === 'text' ? text : (JSON.parse(text) as unknown) };
  } catch {
    return /^\s*[[{]/.test(text) ? { error: 'This is not valid JSON yet.' } : { value: text };
  }
}

/** `undefined` when the user gives up. */
async function ask(option: OptionChoice, { server, overview }: Picking): Promise<unknown> {
  const { name, description, input } = option;
  if (input === 'file' || input === 'folder') {
    const chosen = await vscode.window.showOpenDialog({
      title: name,
      defaultUri: vscode.Uri.parse(overview.rootUri),
      canSelectFiles: input === 'file',
      canSelectFolders: input === 'folder',
    });
    return chosen?.[0]?.fsPath;
  }
  function validateInput(text: string): string | Promise<string | null> {
    const parsed = parse(text, option);
    if ('error' in parsed) return parsed.error;
    return server.request('promptInspector/validate', { uri: overview.uri, name, ...parsed });
  }
  const text = await vscode.window.showInputBox({
    title: name,
    prompt: input === 'json' ? `${description} Write it as JSON.` : description,
    value: option.written,
    validateInput,
  });
  const parsed = text === undefined ? undefined : parse(text, option);
  return parsed && 'value' in parsed ? parsed.value : undefined;
}

async function pickValue(option: OptionChoice, picking: Picking): Promise<void> {
  const { picks, overview } = picking;
  const { name, input, shown } = option;
  const set = (value: unknown) => picks.setOption(overview, name, value);
  const askAndSet = async (): Promise<void> => {
    const value = await ask(option, picking);
    if (value !== undefined) await set(value);
  };
  const suggestions = input === 'boolean' ? [true, false] : (option.suggestions ?? []);
  const isPicked = pickedOption(picks.of(overview.rootUri), overview.harness, name) !== undefined;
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
