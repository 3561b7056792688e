import * as vscode from 'vscode';
import { SETTINGS_SECTION } from '../../server/src/protocol';

/** The language client's second line on: a label, then the message's content as JSON. */
const PAYLOAD = /\n(Params|Result|Error data): (.*)/s;

/** Any string may hold a config's keys or a captured conversation, so only files' URIs stay. */
function withoutText(value: unknown, key = ''): unknown {
  if (typeof value === 'string') {
    return /uris?$/i.test(key) && value.startsWith('file:') ? value : `<${value.length} chars>`;
  }
  if (Array.isArray(value)) return value.map((item) => withoutText(item, key));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, withoutText(item, name)]),
  );
}

function payloadOf(entry: string): string {
  const [, label, json] = PAYLOAD.exec(entry) ?? [];
  if (json === undefined) return '';
  try {
    return `\n${label}: ${JSON.stringify(withoutText(JSON.parse(json)))}`;
  } catch {
    return '';
  }
}

/**
 * Where the language client sends its trace. Left alone, it traces only while the channel's level
 * is Trace, takes `off` for `messages`, and prints whole documents. Here the setting alone decides.
 */
export function traceChannel(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  function trace(entry: string): void {
    const level = vscode.workspace.getConfiguration(SETTINGS_SECTION).get('trace.server');
    if (level !== 'messages' && level !== 'verbose') return;
    log.info(`${entry.split('\n', 1).join('')}${payloadOf(entry)}`);
  }
  return Object.create(log, {
    logLevel: { value: vscode.LogLevel.Trace },
    onDidChangeLogLevel: { value: new vscode.EventEmitter().event },
    trace: { value: trace },
  }) as vscode.LogOutputChannel;
}
