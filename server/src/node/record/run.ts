import { spawn, spawnSync } from 'node:child_process';
import path from 'node:path';

const MAX_KEPT_OUTPUT = 4000;
const IS_WINDOWS = process.platform === 'win32';

export interface Run {
  /** Resolves once the program has ended, with how and with its last words. */
  readonly ended: Promise<string>;
  /** Ends it and all that it started. */
  stop(): Promise<unknown>;
}

export function runProgram(
  file: string,
  args: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Run {
  // Only a shell can start npm's .cmd files. The arguments are a harness's own, and hold no quotes.
  const isScript = IS_WINDOWS && file.endsWith('.cmd');
  const [command = file, ...rest] = [file, ...args].map((each) => (isScript ? `"${each}"` : each));
  const child = spawn(command, rest, {
    cwd,
    env: { ...env, ...(IS_WINDOWS && { SystemRoot: process.env.SystemRoot }) },
    shell: isScript,
    detached: !IS_WINDOWS,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let output = '';
  child.stderr.on('data', (data) => (output = (output + String(data)).slice(-MAX_KEPT_OUTPUT)));
  const ended = new Promise<string>((resolve) => {
    child.on('error', ({ message }) => resolve(`could not be started: ${message}`));
    child.on('close', (code) => {
      const words = output
        .trim()
        .split('\n')
        .filter((line) => !/^\s+at /.test(line))
        .slice(-3)
        .join(' ');
      resolve(
        `ended with exit code ${code} before it sent a request${words ? `. It said: ${words}` : ''}`,
      );
    });
  });
  function stop(): Promise<unknown> {
    const { pid } = child;
    try {
      if (pid && IS_WINDOWS)
        spawnSync(path.join(process.env.SystemRoot ?? '', 'System32', 'taskkill'), [
          '/pid',
          String(pid),
          '/t',
          '/f',
        ]);
      else if (pid) process.kill(-pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
    // A process that left the group could hold the pipe open for ever.
    child.stderr.destroy();
    return ended;
  }
  return { ended, stop };
}
