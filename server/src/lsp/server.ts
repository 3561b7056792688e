import v8 from 'node:v8';
import { createConnection, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import type { Choices } from '../core';
import { CODE_ACTION_KINDS } from './code-actions';
import { Session } from './session';

/** Serves one editor over standard input and output. `flags` beat that editor's settings. */
export function serve(flags: Choices): void {
  // Left alone, V8 lets the garbage of keystrokes grow to twice the size of all that is in use.
  v8.setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=15');
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const session = new Session(connection, params, flags);
    connection.onInitialized(() => session.start());
    return {
      serverInfo: { name: 'Prompt Inspector', version },
      capabilities: {
        textDocumentSync: {
          openClose: true,
          change: TextDocumentSyncKind.Incremental,
          willSave: true,
          save: true,
        },
        hoverProvider: true,
        codeLensProvider: {},
        documentLinkProvider: {},
        completionProvider: { triggerCharacters: ['{'] },
        codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.listen();
}
