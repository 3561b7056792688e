import * as vscode from 'vscode';

const EVENT_PREFIX = 'workspaceContains:';

/**
 * Calls back when the window has an instruction file, now or later. Any Markdown file activates
 * the extension, and most windows with one never need the server.
 */
export function whenInstructionsAppear(
  extension: vscode.Extension<unknown>,
  onFound: () => void,
  onSearch: (search: Promise<unknown>) => void,
): vscode.Disposable {
  const { activationEvents } = extension.packageJSON as { activationEvents: string[] };
  const patterns = activationEvents
    .filter((event) => event.startsWith(EVENT_PREFIX))
    .map((event) => event.slice(EVENT_PREFIX.length));
  const selector = patterns.map((pattern) => ({ scheme: 'file', pattern }));
  const checkDocument = (document: vscode.TextDocument): void => {
    if (vscode.languages.match(selector, document) > 0) onFound();
  };

  vscode.workspace.textDocuments.forEach(checkDocument);
  const search = async (pattern: string): Promise<void> => {
    if ((await vscode.workspace.findFiles(pattern, '**/node_modules/**', 1)).length > 0) onFound();
  };
  const searchFolders = (): void => onSearch(Promise.allSettled(patterns.map(search)));
  searchFolders();

  const watchers = patterns.map((pattern) =>
    vscode.workspace.createFileSystemWatcher(pattern, false, true, true),
  );
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(checkDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(searchFolders),
    ...watchers.map((watcher) =>
      watcher.onDidCreate(({ path }) => !path.includes('/node_modules/') && onFound()),
    ),
    ...watchers,
  );
}
