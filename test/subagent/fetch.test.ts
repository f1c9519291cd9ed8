import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lightFetch } from '../../src/subagent/model/fetch.ts';
import { LightHeaders } from '../../src/subagent/model/headers.ts';
import { propertyRuns } from '../support/properties.ts';

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    vi.useRealTimers();
    server.close().closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

async function echo(request, reply) {
  if (request.url === '/old') return reply.writeHead(308, { location: '/new' }).end();
  const { method, url, headers } = request;
  const heard = { method, url, key: headers['x-key'], length: headers['content-length'], body: await text(request) };
  reply.writeHead(429, { 'Retry-After': '3' }).end(JSON.stringify(heard));
}

test.each(['/new', '/old'])('a request to %s arrives whole, and its reply is read', async (path) => {
  const { url } = await serve(echo);
  const headers = new LightHeaders({ 'X-Key': 'dummy' });
  const response = await lightFetch(url + path, { method: 'POST', headers, body: 'é€' });
  expect([response.ok, response.status, response.headers.get('retry-after')]).toEqual([false, 429, '3']);
  expect(await response.json()).toEqual({ method: 'POST', url: '/new', key: 'dummy', length: '5', body: 'é€' });
});

test('an endpoint that redirects is sent only its first request twice', async () => {
  const { server, url } = await serve(echo);
  const paths = [];
  server.on('request', (request) => paths.push(request.url));
  for (const _ of [1, 2]) await (await lightFetch(`${url}/old`)).text();
  expect(paths).toEqual(['/old', '/old', '/new', '/old', '/new']);
});

test('a reply that is compressed unasked is read', async () => {
  const { url } = await serve((_, reply) => reply.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('é€')));
  expect(await (await lightFetch(url)).text()).toBe('é€');
});

test("an abort on a reply's last piece leaves no error unhandled", async () => {
  const { server, url } = await serve((_, reply) => reply.end('last'));
  const controller = new AbortController();
  const [[socket], { body }] = await Promise.all([
    once(server, 'connection'),
    lightFetch(url, { signal: controller.signal }),
  ]);
  const pieces = [];
  for await (const piece of body) {
    pieces.push(String(piece));
    controller.abort();
  }
  await once(socket, 'close');
  expect(pieces).toEqual(['last']);
});

test.each(['before', 'during'])('an abort %s the reply fails it, and hangs up', async (when) => {
  const { server, url } = await serve((_, reply) => when === 'during' && reply.write('{'));
  const controller = new AbortController();
  const response = lightFetch(url, { signal: controller.signal });
  const read = response.then((begun) => begun.text());
  const [, reply] = await once(server, 'request');
  if (when === 'during') await response;
  controller.abort();
  await Promise.all([expect(read).rejects.toThrow('aborted'), once(reply, 'close')]);
});

test('a reply may take any time while it keeps coming, but not fall silent', async () => {
  const { server, url } = await serve((_, reply) => reply.flushHeaders());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const [[, reply], { body }] = await Promise.all([once(server, 'request'), lightFetch(url)]);
  const pieces = body[Symbol.asyncIterator]();

  for (const piece of ['one', 'two', 'three']) {
    vi.advanceTimersByTime(299_000);
    reply.write(piece);
    expect(String((await pieces.next()).value)).toBe(piece);
  }
  vi.advanceTimersByTime(301_000);
  await expect(pieces.next()).rejects.toThrow('fell silent');
  await once(reply, 'close');
});

test("the light headers answer as Node's do, and each can be made from the other", () => {
  const step = fc.tuple(
    fc.constantFrom('get', 'has', 'set', 'append', 'delete'),
    fc.stringMatching(/^[aAbB]{1,2}$/),
    fc.oneof(fc.stringMatching(/^[ x,]{0,4}$/), fc.nat()),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const [light, full] = [new LightHeaders(), new Headers()];
      for (const [method, name, value] of steps) {
        for (const headers of [light, full]) headers[method](name, value);
        expect([light.get(name), light.has(name)]).toEqual([full.get(name), full.has(name)]);
      }
      expect([...light].sort()).toEqual([...full].sort());
      expect([...new LightHeaders(full)]).toEqual([...new Headers(light)]);
    }),
    propertyRuns,
  );
});

test("Node's headers count as light ones, and a plain object does not", () => {
  const candidates = [new Headers(), new LightHeaders(), {}, [], new Map(), undefined];
  expect(candidates.map((value) => value instanceof LightHeaders)).toEqual([true, true, false, false, false, false]);
});

test.each(['a\r\nx-other: 1', 'a\0b', '“a”'])('both refuse the value %j', (value) => {
  for (const headers of [new Headers(), new LightHeaders()]) {
    expect(() => headers.set('x-key', value)).toThrow(TypeError);
    expect(() => headers.append('x-key', value)).toThrow(TypeError);
  }
});
