import * as vscode from 'vscode';
import type { WorkspaceInfo } from '../../server/src/protocol';
import { asPlainMessage } from './messages';
import type { Server } from './server';

/** Says what it would run, and runs it only once the user agrees. */
export async function recordPrompt(server: Server, { uri }: WorkspaceInfo): Promise<void> {
  const plan = await server.request('promptInspector/record', { uri, isConfirmed: false });
  if (!plan) return;
  if ('refusal' in plan) return void vscode.window.showWarningMessage(asPlainMessage(plan.refusal));
  const detail = [...plan.announcement, plan.caveats.join(' ')].join('\n\n');
  if (
    !(await vscode.window.showInformationMessage(
      'Record the real prompt?',
      { modal: true, detail },
      'Record',
    ))
  )
    return;

  const options = {
    location: vscode.ProgressLocation.Notification,
    title: 'Recording the real prompt',
    cancellable: true,
  };
  const outcome = await vscode.window.withProgress(options, async (_, token) => {
    const result = await server.request(
      'promptInspector/record',
      { uri, isConfirmed: true },
      token,
    );
    return token.isCancellationRequested ? null : result;
  });
  if (!outcome) return;
  if ('refusal' in outcome) void vscode.window.showErrorMessage(asPlainMessage(outcome.refusal));
  else {
    const news = outcome.caveats.filter((caveat) => !plan.caveats.includes(caveat));
    const message = ['Recorded. The final prompt now has the real built-in text.', ...news].join(
      ' ',
    );
    void vscode.window.showInformationMessage(asPlainMessage(message));
  }
}
