// A provider on loopback that keeps each request, and answers from a script.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';

export const USAGE = { fresh: 300, cached: 700 };

const named = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

function messagesReply(call, id, model) {
  const usage = {
    input_tokens: USAGE.fresh,
    cache_read_input_tokens: USAGE.cached,
    output_tokens: 1,
  };
  const block = call
    ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} }
    : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: 'ok' };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    usage,
  };
  return named([
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]);
}

function responsesReply(call, id) {
  const item = call
    ? {
        type: 'function_call',
        call_id: `call_${id}`,
        name: call.name,
        arguments: JSON.stringify(call.input),
      }
    : {
        type: 'message',
        role: 'assistant',
        id: `m${id}`,
        content: [{ type: 'output_text', text: 'ok' }],
      };
  const total = USAGE.fresh + USAGE.cached;
  const usage = {
    input_tokens: total,
    input_tokens_details: { cached_tokens: USAGE.cached },
    output_tokens: 1,
    total_tokens: total + 1,
  };
  return named([
    { type: 'response.created', response: { id: `r${id}` } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `r${id}`, usage } },
  ]);
}

function geminiReply(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'ok' };
  const candidates = [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }];
  const total = USAGE.fresh + USAGE.cached;
  const usageMetadata = {
    promptTokenCount: total,
    cachedContentTokenCount: USAGE.cached,
    totalTokenCount: total + 1,
  };
  return `data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`;
}

const ROUTES = [
  [/\/messages(\?|$)/, messagesReply],
  [/\/responses/, responsesReply],
  [/:streamGenerateContent/, geminiReply],
];

const UNPACK = { gzip: zlib.gunzipSync, zstd: zlib.zstdDecompressSync };

/** Each turn takes the next of `calls` as a tool call, and with none left the answer is "ok". */
export async function startStandIn() {
  const [requests, calls] = [[], []];
  const server = http.createServer(async (request, response) => {
    const reply = ROUTES.find(([pattern]) => pattern.test(request.url))?.[1];
    if (request.method !== 'POST' || !reply) return void response.writeHead(404).end('{}');
    const bytes = await buffer(request);
    const body = JSON.parse(UNPACK[request.headers['content-encoding']]?.(bytes) ?? bytes);
    requests.push(body);
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(reply(calls.shift(), requests.length, body.model));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function stop() {
    server.closeAllConnections();
    server.close();
  }
  return { url: `http://127.0.0.1:${server.address().port}`, requests, calls, stop };
}
