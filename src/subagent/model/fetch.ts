import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { LightHeaders } from './headers.ts';

const SILENCE_MS = 300_000;

const redirecting = new Set<string>();

/**
 * As much of `fetch` as the SDK needs, on `node:http`. Node's own compiles an HTTP parser in every process, which costs
 * 30 MB and a tenth of a short run, so it is left the rare endpoint that redirects.
 */
export async function lightFetch(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = String(address);
  if (redirecting.has(url)) return fetch(url, init);
  const reply = await send(url, init);
  const { statusCode: status = 0, headers } = reply;
  if (status >= 300 && status < 400) {
    reply.destroy();
    redirecting.add(url);
    return fetch(url, init);
  }
  const body = endOnSilence(await unpacked(reply));
  const response = { url, status, ok: status < 300, headers: new LightHeaders(headers), body };
  return { ...response, text: () => text(body), json: () => json(body) } as unknown as Response;
}

async function send(url: string, { method, headers: given = [], body, signal }: RequestInit): Promise<IncomingMessage> {
  const { request } = await (/^https:/i.test(url) ? import('node:https') : import('node:http'));
  const headers = { ...Object.fromEntries(given as Headers), 'accept-encoding': 'identity' };
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers }, resolve).on('error', reject);
    // Node's own `signal` option raises an error, on a socket that may by then have no listener.
    signal?.addEventListener('abort', () => {
      reject(signal.reason);
      outgoing.destroy();
    });
    outgoing.end(typeof body === 'string' ? Buffer.from(body) : body);
  });
}

/** A gateway may compress a reply unasked. A failure on the way reaches whoever reads the result. */
async function unpacked(reply: IncomingMessage): Promise<Readable> {
  if (!/gzip|deflate/i.test(reply.headers['content-encoding'] ?? '')) return reply;
  const { createUnzip } = await import('node:zlib');
  return pipeline(reply, createUnzip(), () => {});
}

/** So that the request can be retried, as it is with Node's `fetch`. */
function endOnSilence(body: Readable): Readable {
  const timer = setTimeout(() => body.destroy(new Error('The reply fell silent.')), SILENCE_MS).unref();
  return body
    .pause()
    .on('data', () => timer.refresh())
    .once('close', () => clearTimeout(timer));
}
