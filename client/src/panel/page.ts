import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads the page, which may use its own script and styles and reach nothing else. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const scripts = vscode.Uri.joinPath(extension, 'dist');
  const styles = vscode.Uri.joinPath(extension, 'media', 'panel');
  const link = (folder: vscode.Uri, name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const sheets = ['page', 'marks', 'tables'].map(
    (name) => `<link rel="stylesheet" nonce="${nonce}" href="${link(styles, `${name}.css`)}">`,
  );
  webview.options = { enableScripts: true, localResourceRoots: [scripts, styles] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Prompt Inspector</title>
    ${sheets.join('')}
  </head>
  <body>
    <main></main>
    <script nonce="${nonce}" src="${link(scripts, 'panel.js')}"></script>
  </body>
</html>`;
}
