/** A Messages API on loopback. It plays a script, and first refuses whatever the real service would refuse. */
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { anthropicDoor, type Door } from './model-doors.ts';
import { blocksOf, type Json, requestFault, signature, textOf } from './model-rules.ts';

export interface Turn {
  body: Json;
  headers: IncomingHttpHeaders;
  path: string;
  /** The size of the request's body. */
  bytes: number;
  tools: string[];
  /** How many assistant messages came before. */
  index: number;
  system: string;
  /** The text of the first user message. */
  task: string;
  /** The tool results in the last message. */
  results: { text: string; isError: boolean }[];
  /** All text of the last message. */
  last: string;
}

export interface Reply {
  content?: Json[];
  stopReason?: string;
  stopDetails?: Json;
  /** In the API's form, such as `{input_tokens: 1000}`. What is left out follows from the size of the text. */
  usage?: Json;
  error?: { status: number; type: string; message: string; headers: Record<string, string> };
  /** Ends the stream midway: by cutting the socket, with an error event, or cleanly but early. */
  drop?: 'socket' | 'event' | 'early';
  /** As llama.cpp streams: a call opens with no `input`, and no block stops until all have been sent. */
  overlapping?: boolean;
}

export interface ModelOptions {
  key?: string;
  /** When given, any other model is a 404. */
  models?: string[];
  /** Whose paths and credentials it expects. Anthropic's by default. */
  door?: Door;
}

export interface StandInModel {
  url: string;
  key: string;
  /** Every request that reached the script. */
  requests: Turn[];
  /** Why each of the others was refused. */
  refused: string[];
  close(): Promise<void>;
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export function say(text: string): Reply {
  return { content: [{ type: 'text', text }], stopReason: 'end_turn' };
}

/** `input` may be a function of the turn. */
export function call(name: string, input: unknown): Reply {
  return calls([name, input]);
}

export function calls(...list: [name: string, input: unknown][]): Reply {
  return { content: list.map(([name, input]) => ({ type: 'tool_use', name, input })), stopReason: 'tool_use' };
}

export function httpError(status: number, details: Partial<NonNullable<Reply['error']>> = {}): Reply {
  const type = ERROR_TYPES[status] ?? 'api_error';
  return { error: { status, type, message: type.replaceAll('_', ' '), headers: {}, ...details } };
}

export function dropStream(how: Reply['drop'] = 'socket'): Reply {
  return { ...say('This reply never ends'), drop: how };
}

export async function startModel(
  respond: (turn: Turn) => Reply | Promise<Reply>,
  { key = 'sk-ant-stand-in-0123456789abcdef', models, door = anthropicDoor }: ModelOptions = {},
): Promise<StandInModel> {
  const requests: Turn[] = [];
  const refused: string[] = [];

  function refuse(status: number, message: string): Reply {
    refused.push(message);
    return httpError(status, { message });
  }

  async function answer(path: string, headers: IncomingHttpHeaders, raw: Buffer): Promise<Json | Reply> {
    const admitted = door({ path, headers, raw }, key);
    if ('refusal' in admitted) return refuse(...admitted.refusal);
    if ('json' in admitted) return admitted;
    const { body, encoding } = admitted;
    if (models && !models.includes(body.model)) return refuse(404, `model: ${body.model}`);
    const fault = requestFault(body);
    if (fault) return refuse(400, fault);
    const turn = turnOf(body, { path, headers, bytes: raw.length });
    requests.push(turn);
    const reply = await respond(turn);
    return reply.error ? reply : { events: eventsOf(turn, reply), drop: reply.drop, encoding };
  }

  const server = createServer((request, response) => {
    buffer(request)
      .then((raw) => answer(request.url ?? '', request.headers, raw))
      .catch((error) => refuse(400, `the stand-in's script failed: ${error?.stack ?? error}`))
      .then((result) => send(response, result));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    key,
    requests,
    refused,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

export function turnOf(body: Json, wire: Pick<Turn, 'path' | 'headers' | 'bytes'>): Turn {
  const last = body.messages.at(-1).content;
  return {
    ...wire,
    body,
    tools: (body.tools ?? []).map((tool: Json) => tool.name),
    index: body.messages.filter((message: Json) => message.role === 'assistant').length,
    system: textOf(body.system),
    task: textOf(body.messages[0].content),
    results: blocksOf(last)
      .filter((block) => block.type === 'tool_result')
      .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
    last: textOf(last),
  };
}

let serial = 0;

/** Every reply opens with signed thinking, so that a client which edits its history is caught. */
export function eventsOf(turn: Turn, reply: Reply): Json[] {
  const { body, bytes } = turn;
  const said = (reply.content ?? []).map((block) =>
    typeof block.input === 'function' ? { ...block, input: block.input(turn) } : block,
  );
  const blocks = [{ type: 'thinking', signature: signature(body, body.messages.length) }, ...said];
  const usage = {
    input_tokens: Math.ceil(bytes / 4),
    output_tokens: Math.ceil(JSON.stringify(said).length / 4),
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: 0,
    ...reply.usage,
  };
  const message = { id: `msg_${++serial}`, type: 'message', role: 'assistant', model: body.model, content: [] };
  const delta = { stop_reason: reply.stopReason ?? 'end_turn', stop_sequence: null, stop_details: reply.stopDetails };
  const content = blocks.flatMap(blockEvents);
  return [
    { type: 'message_start', message: { ...message, stop_reason: null, usage: { ...usage, output_tokens: 1 } } },
    ...(reply.overlapping ? overlap(content) : content),
    { type: 'message_delta', delta, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
}

function blockEvents(block: Json, index: number): Json[] {
  const [opening, deltas] = piecesOf(block);
  return [
    { type: 'content_block_start', index, content_block: opening },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

function overlap(events: Json[]): Json[] {
  for (const event of events) delete event.content_block?.input;
  const isStop = (event: Json) => event.type === 'content_block_stop';
  return [...events.filter((event) => !isStop(event)), ...events.filter(isStop)];
}

function piecesOf(block: Json): [opening: Json, deltas: Json[]] {
  if (block.type === 'text') return [{ type: 'text', text: '' }, [{ type: 'text_delta', text: block.text }]];
  if (block.type === 'thinking') {
    return [
      { type: 'thinking', thinking: '', signature: '' },
      [{ type: 'signature_delta', signature: block.signature }],
    ];
  }
  const json = JSON.stringify(block.input);
  const halves = [json.slice(0, json.length / 2), json.slice(json.length / 2)];
  return [
    { type: 'tool_use', id: `toolu_${++serial}`, name: block.name, input: {} },
    halves.map((half) => ({ type: 'input_json_delta', partial_json: half })),
  ];
}

export function sse(events: Json[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

function send(response: ServerResponse, { error, json, events, drop, encoding }: Json): void {
  if (json) {
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    return;
  }
  if (encoding) {
    response.writeHead(200, { 'content-type': encoding.type }).end(encoding.encode(events));
    return;
  }
  if (error) {
    response.writeHead(error.status, { 'content-type': 'application/json', ...error.headers });
    response.end(JSON.stringify({ type: 'error', error: { type: error.type, message: error.message } }));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const text = sse(drop ? events.slice(0, -3) : events);
  const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  if (drop === 'socket') response.write(text, () => response.destroy());
  else response.end(drop === 'event' ? text + sse([overloaded]) : text);
}
