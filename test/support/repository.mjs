import { execFileSync } from 'node:child_process';

/** Makes a scratch folder, or the one at `top` within it, a git repository. */
export function withGit(folder, top = '.') {
  const env = { ...folder.env, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.org'];
  const git = (...args) =>
    execFileSync('git', [...identity, ...args], { cwd: folder.at(top), env, stdio: 'pipe' })
      .toString()
      .trim();
  git('init', '--quiet');
  function commit(prompt = 'Save') {
    git('add', '--all');
    git('commit', '--quiet', '--message', prompt);
  }
  return { ...folder, env, git, commit };
}
