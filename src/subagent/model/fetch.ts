import type { Readable } from 'node:stream';
import nodeFetch, { type RequestInit } from 'node-fetch';

const SILENCE_MS = 300_000;

/**
 * A `fetch` on `node:http`. Node's own compiles an HTTP parser in every process, which costs 30 MB and a tenth of a short
 * run. Like Node's, it gives up on a body that falls silent, so that the request can be retried.
 */
export async function lightFetch(url: string | URL | Request, init?: globalThis.RequestInit): Promise<Response> {
  const response = await nodeFetch(String(url), init as RequestInit);
  const body = response.body as Readable;
  const timer = setTimeout(() => body.destroy(new Error('The reply fell silent.')), SILENCE_MS).unref();
  body.pause().on('data', () => timer.refresh());
  body.once('close', () => clearTimeout(timer));
  return response as unknown as Response;
}
