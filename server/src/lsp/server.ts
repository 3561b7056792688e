import { createConnection, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import type { UserConfig } from '../core';
import { CODE_ACTION_KINDS } from './code-actions';
import { APPLY_FIX } from '../protocol';
import { supportOf } from './client-support';
import { LanguageServer } from './language-server';

/** Serves one editor over standard input and output. `flags` beat that editor's settings. */
export function serve(flags: UserConfig): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const session = new LanguageServer(connection, params, flags);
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
        codeActionProvider: {
          codeActionKinds: CODE_ACTION_KINDS,
          resolveProvider: !supportOf(params.capabilities).applyEdit,
        },
        executeCommandProvider: { commands: [APPLY_FIX] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.listen();
}
