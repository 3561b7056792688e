import * as vscode from 'vscode';
import type { FixFile } from '../../../server/src/protocol';
import { toRange } from '../ranges';

export const documentAt = (uri: string): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find(
    (each) => each.uri.toString() === vscode.Uri.parse(uri).toString(),
  );

export const open = (uri: string): Thenable<vscode.TextDocument> =>
  vscode.workspace.openTextDocument(vscode.Uri.parse(uri));

export const exists = (uri: string): Thenable<boolean> =>
  vscode.workspace.fs.stat(vscode.Uri.parse(uri)).then(
    () => true,
    () => false,
  );

export const nameOf = ({ uri }: FixFile): string =>
  vscode.workspace.asRelativePath(vscode.Uri.parse(uri), false);

/** An editor hides a byte order mark, and evens out line ends. */
const asShown = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export const holds = (document: vscode.TextDocument | undefined, text: string): boolean =>
  !!document && asShown(document.getText()) === asShown(text);

/** Whether the text has reached the disk, which the editor's own answer does not prove. */
export async function save(document: vscode.TextDocument): Promise<boolean> {
  const text = document.getText();
  const isOnDisk = async (): Promise<boolean> => {
    const bytes = await vscode.workspace.fs.readFile(document.uri);
    const saved = asShown(Buffer.from(bytes).toString());
    // A formatter may have run on saving.
    return [text, document.getText()].some((each) => saved === asShown(each));
  };
  if (!(await document.save()) && document.isDirty) return false;
  if (await isOnDisk()) return true;
  // An undo during a save leaves the document looking saved. Only this command saves it then.
  await vscode.window.showTextDocument(document);
  await vscode.commands.executeCommand('workbench.action.files.save');
  return isOnDisk();
}

/** Closes the tabs of a file that is gone, unless they hold unsaved text. */
export async function closeTabs(uri: string): Promise<void> {
  const { tabGroups } = vscode.window;
  const shows = ({ input, isDirty }: vscode.Tab): boolean =>
    !isDirty &&
    input instanceof vscode.TabInputText &&
    input.uri.toString() === vscode.Uri.parse(uri).toString();
  await tabGroups.close(
    tabGroups.all.flatMap(({ tabs }) => tabs.filter(shows)),
    true,
  );
}

/** VS Code tells and takes a document's encoding from 1.100. Before that it goes by the bytes. */
export const encodingOf = (document: vscode.TextDocument | undefined): string | undefined =>
  (document as { encoding?: string } | undefined)?.encoding;

/** Reads a document again, once its encoding has changed on the disk. */
export async function reload(uri: string, encoding: string | undefined): Promise<void> {
  const editor = await vscode.window.showTextDocument(await open(uri), { preview: false });
  if (editor.document.isDirty) return;
  await vscode.commands.executeCommand('workbench.action.files.revert');
  const reopen = vscode.workspace.openTextDocument as (...args: unknown[]) => Thenable<unknown>;
  if (encoding) await reopen(editor.document.uri, { encoding });
}

/** Replaces a line by itself, so that a fix which changes no text has an edit to undo. */
export async function addUndoStop(uri: string): Promise<void> {
  const editor = await vscode.window.showTextDocument(await open(uri), { preview: false });
  const line = editor.document.lineAt(0).rangeIncludingLineBreak;
  await editor.edit((builder) => builder.replace(line, editor.document.getText(line)));
}

/** Puts the focus where Undo takes the fix back, and shows the new text. */
export async function reveal(files: readonly FixFile[]): Promise<void> {
  const editorOf = ({ uri }: FixFile): vscode.TextEditor | undefined =>
    vscode.window.visibleTextEditors.find(({ document }) => document === documentAt(uri));
  const edited = files.filter(({ action }) => action === 'edit');
  const active = vscode.window.activeTextEditor?.document;
  const focused = edited.find(({ uri }) => active && documentAt(uri) === active) ?? edited.at(-1);
  const destination = files.find(({ newText }) => newText);
  for (const file of new Set([focused, destination])) {
    if (!file) continue;
    const isBeside = file !== focused;
    await vscode.window.showTextDocument(await open(file.uri), {
      viewColumn: editorOf(file)?.viewColumn ?? (isBeside ? vscode.ViewColumn.Beside : undefined),
      preserveFocus: isBeside,
      preview: isBeside,
      selection: file === destination && file.newText ? toRange(file.newText) : undefined,
    });
  }
}
