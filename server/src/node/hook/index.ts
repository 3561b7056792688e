// `prompt-inspector hook`. Most events change no prompt file, and those end here, without the core.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseEvent, type ToolEvent } from './event';
import { changesSince, StateFile } from './state';

/** The repository, whose every working folder is a reader. One that is the home folder is no project. */
function rootOf({ cwd, workspace }: ToolEvent): string {
  if (workspace) return path.resolve(workspace);
  for (let at = cwd; at !== os.homedir() && at !== path.dirname(at); at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
  }
  return cwd;
}

async function messageAfter(event: ToolEvent): Promise<string | undefined> {
  const root = rootOf(event);
  const file = new StateFile(root);
  const known = file.read();
  if (known && changesSince(known.footprint).length === 0) return undefined;
  const { look } = await import('./look');
  return file.inTurn(() => look(event, root, file));
}

/** Whatever goes wrong, the write was good, so this never fails and says nothing of it to the agent. */
export async function runHook(): Promise<void> {
  if (process.stdin.isTTY) {
    return console.error(
      'This reads an after-tool event on standard input. See: prompt-inspector hook --help',
    );
  }
  try {
    const chunks: Buffer[] = [];
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
    const event = parseEvent(Buffer.concat(chunks).toString());
    const additionalContext = await messageAfter(event);
    if (additionalContext)
      console.log(
        JSON.stringify({ hookSpecificOutput: { hookEventName: event.name, additionalContext } }),
      );
  } catch (error) {
    // A parser's message would quote the event.
    console.error(
      `prompt-inspector hook: ${error instanceof SyntaxError ? 'the event is not JSON' : String(error)}`,
    );
  }
}
