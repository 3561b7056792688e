// Hooks run only in OpenClaw's gateway, and not in a turn of `agent --local`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';

/** The run has a network of its own, so any port is free. */
export const GATEWAY = { mode: 'local', port: 18789, auth: { mode: 'token', token: 'stand-in' } };

const isReady = () =>
  fetch(`http://127.0.0.1:${GATEWAY.port}/readyz`).then(
    ({ ok }) => ok,
    () => false,
  );

export async function withGateway({ node, program }, options, use) {
  const gateway = spawn(node, [program, 'gateway', 'run'], {
    ...options,
    stdio: 'ignore',
    detached: true,
  });
  const exit = once(gateway, 'exit');
  const isRunning = () => gateway.exitCode === null && gateway.signalCode === null;
  try {
    while (!(await isReady())) {
      if (!isRunning()) throw new Error("OpenClaw's gateway did not start.");
      await setTimeout(250);
    }
    return await use();
  } finally {
    if (isRunning()) process.kill(-gateway.pid, 'SIGKILL');
    await exit;
  }
}
