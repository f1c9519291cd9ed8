import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { LightHeaders } from './headers.ts';

const SILENCE_MS = 300_000;

/**
 * As much of `fetch` as the SDK needs, on `node:http`. Node's own compiles an HTTP parser in every process, which costs
 * 30 MB and a tenth of a short run, so it is left the rare endpoint that redirects.
 */
export async function lightFetch(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = String(address);
  const body = await send(url, init);
  const { statusCode: status = 0, headers } = body;
  if (status >= 300 && status < 400) {
    body.destroy();
    return fetch(url, init);
  }
  endOnSilence(body);
  const response = { url, status, ok: status < 300, headers: new LightHeaders(headers), body };
  return { ...response, text: () => text(body), json: () => json(body) } as unknown as Response;
}

async function send(url: string, { method, headers: given = [], body, signal }: RequestInit): Promise<IncomingMessage> {
  const { request } = await (/^https:/i.test(url) ? import('node:https') : import('node:http'));
  const headers: OutgoingHttpHeaders = { ...Object.fromEntries(given as Headers), 'accept-encoding': 'identity' };
  return new Promise((resolve, reject) => {
    request(url, { method, headers, signal: signal ?? undefined }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** So that the request can be retried, as it is with Node's `fetch`. */
function endOnSilence(body: IncomingMessage): void {
  const timer = setTimeout(() => body.destroy(new Error('The reply fell silent.')), SILENCE_MS).unref();
  body.pause().on('data', () => timer.refresh());
  body.once('close', () => clearTimeout(timer));
}
