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
const RECORD = 'Record the Real Prompt';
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
  const { hasPlaceholders, harnessName, captureWarning, captureAdvice, mayRecord } = prompt;
  if (!hasPlaceholders && (!captureWarning || part === 'files')) {
    vscode.window.setStatusBarMessage(copied, CONFIRMATION_MS);
    return;
  }
  const brackets = `The lines in brackets are placeholders for ${harnessName}'s built-in text.`;
  const message = [copied, hasPlaceholders && brackets, captureWarning, !mayRecord && captureAdvice]
    .filter(Boolean)
    .join(' ');
  const buttons = [...(mayRecord ? [RECORD] : []), 'Copy My Files Only'];
  void vscode.window
    .showInformationMessage(asPlainMessage(message), ...buttons)
    .then(async (choice) => {
      if (choice === RECORD) await vscode.commands.executeCommand('promptInspector.record');
      else if (choice) await copyPrompt(server, overview, 'files');
    });
}
