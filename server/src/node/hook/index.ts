// `prompt-inspector hook`. Most events change no prompt file, and those end here, without the core.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
// eslint-disable-next-line no-restricted-imports -- The core's index would load every harness.
import { mayBeRead } from '../../core/engine/relevance';
import { parseEvent, type ToolEvent } from './event';
import { changesSince, StateFile, stateFolder } from './state';

/** One that is the home folder is no project. */
function repositoryOf(folder: string): string | undefined {
  for (let at = folder; at !== os.homedir() && at !== path.dirname(at); at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
  }
  return undefined;
}

const isReadable = (file: string): boolean => mayBeRead(path.basename(file), false);

const realOf = (file: string): string => (fs.existsSync(file) ? fs.realpathSync(file) : file);

const holds = (folder: string, file: string): boolean =>
  path.join(file, path.sep).startsWith(path.join(folder, path.sep));

/** The folder whose readers are judged. An agent may write to another worktree, or above where it stands. */
function rootOf({ cwd, workspace, files }: ToolEvent): string {
  if (workspace) return path.resolve(workspace);
  const repository = repositoryOf(cwd);
  const own = repository ?? cwd;
  const file = files.find(isReadable);
  if (file === undefined) return own;
  const folder = path.dirname(file);
  const isInside = holds(own, folder) || holds(realOf(own), realOf(folder));
  // A harness's own folder in the home may be a repository too, and its files are read from here.
  if (isInside || /^\.[^.]/.test(path.relative(os.homedir(), folder))) return own;
  const isAbove = !repository && holds(folder, cwd) && !holds(folder, os.homedir());
  return repositoryOf(folder) ?? (isAbove ? folder : own);
}

async function messageAfter(event: ToolEvent): Promise<string | undefined> {
  const root = rootOf(event);
  const file = new StateFile(root);
  const known = file.read();
  if (known && changesSince(known.footprint).next().done) return undefined;
  if (file.isWritable()) {
    const { look } = await import('./look');
    return file.inTurn(() => look(event, root, file));
  }
  console.error(`prompt-inspector hook: ${stateFolder()} cannot be written.`);
  // With no memory, only the event's own earlier text can show what is new.
  if (event.earlierText === undefined || !event.files.some(isReadable)) return undefined;
  return (await import('./look')).look(event, root);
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
