import * as vscode from 'vscode';
import type { Overview, PromptPart } from '../../server/src/protocol';
import type { Server } from './server';

const NAMES: Record<PromptPart, string> = {
  whole: 'the final prompt',
  stable: 'the stable part',
  volatile: 'the volatile part',
  files: 'the text from your files',
};
const CONFIRMATION_MS = 4000;

export async function copyPrompt(
  server: Server,
  overview: Overview,
  part: PromptPart,
): Promise<void> {
  const prompt = await server.request('promptInspector/prompt', { uri: overview.uri, part });
  if (!prompt) return;
  if (prompt.text === '') {
    void vscode.window.showInformationMessage(
      `There is nothing to copy: ${NAMES[part]} is empty, or is not known for ${prompt.harnessName}.`,
    );
    return;
  }
  await vscode.env.clipboard.writeText(prompt.text);
  const copied = `Copied ${NAMES[part]}.`;
  if (!prompt.hasPlaceholders) {
    vscode.window.setStatusBarMessage(copied, CONFIRMATION_MS);
    return;
  }
  const message = `${copied} The lines in brackets are placeholders for ${prompt.harnessName}'s built-in text.`;
  void vscode.window
    .showInformationMessage(message, 'Copy My Files Only')
    .then((choice) => choice && copyPrompt(server, overview, 'files'));
}
