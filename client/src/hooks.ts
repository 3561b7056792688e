import * as vscode from 'vscode';
import { asPlainMessage } from './messages';
import type { Server } from './server';

/** Installs or removes the hook that tells an agent what its write has cut. */
export async function setHook(server: Server, isWanted: boolean): Promise<void> {
  server.start();
  const harnesses = (await server.request('promptInspector/hookHarnesses', {})) ?? [];
  const picked = await vscode.window.showQuickPick(
    harnesses.map(({ id, name }) => ({ id, label: name })),
    isWanted
      ? {
          title: 'Install the Hook',
          placeHolder: 'It tells the agent when its write cuts text out of the prompt',
        }
      : { title: 'Uninstall the Hook' },
  );
  const result =
    picked && (await server.request('promptInspector/setHook', { harness: picked.id, isWanted }));
  if (!result) return;
  if ('refusal' in result)
    return void vscode.window.showErrorMessage(asPlainMessage(result.refusal));
  const { done, advice, command } = result;
  if (!advice) return void vscode.window.showInformationMessage(asPlainMessage(done));
  // The step is the user's to take, so it must not time out as a notification does.
  const chosen = await vscode.window.showInformationMessage(
    done,
    { modal: true, detail: [advice, command].filter(Boolean).join('\n\n') },
    ...(command ? ['Copy the Command'] : []),
  );
  if (command && chosen) await vscode.env.clipboard.writeText(command);
}
