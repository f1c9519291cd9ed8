import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lightFetch } from '../../src/subagent/model/fetch.ts';

test('a reply may take any time while it keeps coming, but not fall silent', async () => {
  const server = createServer((_, response) => response.flushHeaders()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close();
  });
  const [[, reply], { body }] = await Promise.all([
    once(server, 'request'),
    lightFetch(`http://127.0.0.1:${server.address().port}`),
  ]);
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
