import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { WAYS } from '../agents/credentials.ts';
import { say, startModel } from '../stand-ins/model.ts';
import { refuterJson } from '../support/command-line.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';

const SELF_SIGNED = 'req -x509 -newkey ed25519 -nodes -subj /CN=model -addext subjectAltName=IP:127.0.0.1'.split(' ');

/** The model, behind a certificate that nothing trusts yet. */
async function behindTls({ door, provider = 'anthropic', env: credentials } = WAYS['an API key']) {
  const model = await startModel(() => say('Done.'), { door });
  const pemFile = join(temporaryFolder(), 'model.pem');
  execFileSync('openssl', [...SELF_SIGNED, '-keyout', pemFile, '-out', pemFile], { stdio: 'pipe' });
  const pem = readFileSync(pemFile);
  const relay = (socket) => pipeline(socket, connect(new URL(model.url).port, '127.0.0.1'), socket, () => {});
  const server = createServer({ key: pem, cert: pem }, relay).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => Promise.all([server.close(), model.close()]));
  const url = `https://127.0.0.1:${server.address().port}`;
  const endpoint = { ANTHROPIC_BASE_URL: url, ...credentials(url, model.key, model.key) };
  const cwd = makeRepository({ 'a.txt': 'a' }).root;
  const run = (env) =>
    refuterJson(['run', 'Explore', 'Look.', '--provider', provider], { cwd, env: { ...endpoint, ...env } });
  return { model, pemFile, run, server };
}

/** A proxy that tunnels to one server and no other. With a login, it refuses whoever lacks that. */
async function proxyTo(server, login) {
  const { port } = server.address();
  const seen = { tunnels: 0, connections: 0 };
  server.on('connection', () => seen.connections++);
  const proxy = createHttpServer().on('connect', ({ url, headers }, socket) => {
    const allowed = !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
    if (!allowed || url !== `127.0.0.1:${port}`) return socket.end(`HTTP/1.1 ${allowed ? 403 : 407} No\r\n\r\n`);
    seen.tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    return pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { host: `127.0.0.1:${proxy.address().port}`, seen };
}

test('the model is reached over TLS', async () => {
  const { pemFile, run } = await behindTls();
  expect((await run({ NODE_EXTRA_CA_CERTS: pemFile })).result.report.text).toBe('Done.');
});

test('a server that is not trusted gets no request and no second try', async () => {
  const { model, run } = await behindTls();
  expect((await run({})).result.problems).toEqual([
    { reason: 'model-error', message: expect.stringMatching(/\d failed: .*SELF_SIGNED_CERT.*NODE_EXTRA_CA_CERTS/) },
  ]);
  expect([...model.requests, ...model.refused]).toEqual([]);
});

test.each(Object.keys(WAYS))('with %s, every connection goes through HTTPS_PROXY', async (way) => {
  const { pemFile, run, server } = await behindTls(WAYS[way]);
  const { host, seen } = await proxyTo(server, 'ci:Dummy-login');
  const { result, stderr } = await run({ NODE_EXTRA_CA_CERTS: pemFile, HTTPS_PROXY: `http://ci:Dummy-login@${host}` });
  expect(result.report.text).toBe('Done.');
  expect(seen.tunnels).toBe(seen.connections);
  expect(stderr).not.toContain('Warning');
});

test.each([
  ['example.test, 127.0.0.1', false],
  ['example.test', true],
])('with no_proxy=%s, the proxy is used: %s', async (exempt, proxied) => {
  const { pemFile, run, server } = await behindTls();
  const { host, seen } = await proxyTo(server);
  const { result } = await run({ NODE_EXTRA_CA_CERTS: pemFile, https_proxy: host, no_proxy: exempt });
  expect(result.report.text).toBe('Done.');
  expect(seen.tunnels > 0).toBe(proxied);
});

test.each([
  ['refuses the login', 'ci:another', /\d failed: .*407.*login in HTTPS_PROXY/],
  ['leads to an untrusted server', undefined, /\d failed: .*SELF_SIGNED_CERT.*NODE_EXTRA_CA_CERTS/],
])('a proxy that %s gets one try, and a remedy', async (_, login, message) => {
  const { run, server } = await behindTls();
  const { host } = await proxyTo(server, login);
  expect((await run({ HTTPS_PROXY: `http://${host}` })).result.problems[0].message).toMatch(message);
});
