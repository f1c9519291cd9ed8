import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { say, startModel } from '../stand-ins/model.ts';
import { refuterJson } from '../support/command-line.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';

const SELF_SIGNED = 'req -x509 -newkey ed25519 -nodes -subj /CN=model -addext subjectAltName=IP:127.0.0.1'.split(' ');

/** The model, behind a certificate that nothing trusts yet. */
async function behindTls() {
  const model = await startModel(() => say('Done.'));
  const pemFile = join(temporaryFolder(), 'model.pem');
  execFileSync('openssl', [...SELF_SIGNED, '-keyout', pemFile, '-out', pemFile], { stdio: 'pipe' });
  const pem = readFileSync(pemFile);
  const relay = (socket) => pipeline(socket, connect(new URL(model.url).port, '127.0.0.1'), socket, () => {});
  const server = createServer({ key: pem, cert: pem }, relay).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => Promise.all([server.close(), model.close()]));
  const endpoint = { ANTHROPIC_API_KEY: model.key, ANTHROPIC_BASE_URL: `https://127.0.0.1:${server.address().port}` };
  const cwd = makeRepository({ 'a.txt': 'a' }).root;
  const run = (env) => refuterJson(['run', 'Explore', 'Look.'], { cwd, env: { ...endpoint, ...env } });
  return { model, pemFile, run };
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
