import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Captured } from '../../core';

export interface StandIn {
  readonly url: string;
  /** The first request in which `read` finds a prompt. */
  readonly prompt: Promise<Captured>;
  stop(): void;
}

/** A provider on loopback. It never answers with a turn, so the program does nothing on a model's word. */
export async function startStandIn(
  read: (body: unknown) => Captured | undefined,
): Promise<StandIn> {
  let found: (captured: Captured) => void;
  const prompt = new Promise<Captured>((resolve) => (found = resolve));
  const server = http.createServer((request, response) => {
    void json(request)
      .then(read, () => undefined)
      .then((captured) => (captured ? found(captured) : response.writeHead(404).end('{}')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    prompt,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
