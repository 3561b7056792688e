import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';

const USAGE = { input_tokens: 1, output_tokens: 1 };

const REPLY = [
  { type: 'message_start', message: { id: 'm', role: 'assistant', content: [], usage: USAGE } },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: USAGE },
  { type: 'message_stop' },
]
  .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  .join('');

/** A Messages API on loopback that keeps each request's body, and answers "ok". */
export async function startStandIn() {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(404).end();
    requests.push(await json(request));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(REPLY);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop: () => server.close() };
}
