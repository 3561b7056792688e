import * as vscode from 'vscode';
import type { Overview, PromptPart } from '../../server/src/protocol';
import { asPlainMessage } from './messages';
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
  const { hasPlaceholders, harnessName, captureWarning, captureAdvice } = prompt;
  if (!hasPlaceholders && (!captureWarning || part === 'files')) {
    vscode.window.setStatusBarMessage(copied, CONFIRMATION_MS);
    return;
  }
  const brackets = `The lines in brackets are placeholders for ${harnessName}'s built-in text.`;
  const message = [copied, hasPlaceholders && brackets, captureWarning, captureAdvice]
    .filter(Boolean)
    .join(' ');
  void vscode.window
    .showInformationMessage(asPlainMessage(message), 'Copy My Files Only')
    .then((choice) => choice && copyPrompt(server, overview, 'files'));
}
