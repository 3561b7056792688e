import { execFile, spawnSync } from 'node:child_process';
import path from 'node:path';

/** Git cannot answer. The message is for the user. */
export class GitError extends Error {}

/** Git will not answer until the user does what the message says. */
export class CurableGitError extends GitError {}

/** Runs one git command that only reads, and gives its output. Throws `GitError`. */
export type Git = (args: readonly string[], input?: string) => Buffer;

const MAX_RUN_MS = 30_000;
const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;

/** A repository's config can name programs. Plumbing commands reach only these few. */
const INERT_FLAGS = ['--no-pager', '--no-optional-locks', '-c', 'core.fsmonitor='];
const INERT_ENVIRONMENT = {
  GIT_NO_LAZY_FETCH: '1',
  // An older git tries to fetch all the same, and this leaves it no way to.
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
};

/** Set inside a hook, where they would point every folder at the hook's repository. */
const LOCATING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX)$/;

function failureOf(error: (Error & { code?: unknown }) | undefined, stderr: string): GitError {
  if (error?.code === 'ENOENT') return new GitError('Git is not installed, or is not on the PATH.');
  // Git's own advice has the folder quoted as this system's shell needs it.
  const cure = /^\s*(git config --global --add safe\.directory .+)/m.exec(stderr)?.[1];
  if (cure) {
    return new CurableGitError(
      `Git will not read this repository, as another user owns it. If you trust it, run: ${cure}`,
    );
  }
  const cause = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? error?.message ?? stderr.trim();
  return new GitError(`Git failed: ${cause}`);
}

function optionsNow() {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATING.test(name));
  return {
    env: { ...Object.fromEntries(inherited), ...INERT_ENVIRONMENT },
    // Windows looks for a program in the working folder first, so that must not be the workspace.
    cwd: path.dirname(process.execPath),
    timeout: MAX_RUN_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  };
}

/** Only for plumbing: `log`, `show`, `diff` and `status` run filters and other configured programs. */
export function gitIn(folder: string): Git {
  const options = optionsNow();
  return (args, input) => {
    const all = ['-C', folder, ...INERT_FLAGS, ...args];
    const { error, status, stdout, stderr } = spawnSync('git', all, { ...options, input });
    // Asked quietly about something that is not there, git exits with 1 and no output.
    if (status === 0 || (status === 1 && stdout.length === 0)) return stdout;
    throw failureOf(error, String(stderr));
  };
}

/** For a command that may take long. Once `signal` aborts, it rejects with that reason. */
export const gitLater = (
  folder: string,
  args: readonly string[],
  input: string,
  signal?: AbortSignal,
): Promise<string> =>
  new Promise((resolve, reject) => {
    const all = ['-C', folder, ...INERT_FLAGS, ...args];
    const child = execFile('git', all, { ...optionsNow(), signal }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else reject(signal?.aborted ? (signal.reason as Error) : failureOf(error, stderr));
    });
    // A git that fails closes its input early, and says why itself.
    child.stdin?.on('error', () => undefined).end(input);
  });

export const lineOf = (output: Buffer): string => output.toString().replace(/\n$/, '');

/** The output of a command given `-z`, in which names are neither quoted nor escaped. */
export const fieldsOf = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1);
