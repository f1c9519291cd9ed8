import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { listeningPorts, requireOwnPorts } from '../../src/sandbox/services/companions.ts';
import { differenceNotice, engineOf, findServer, imageOf, installServers } from '../../src/sandbox/services/servers.ts';
import { call } from '../stand-ins/model.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, verifiedHere } from '../support/scripted.ts';
import { sidesOf } from '../support/sides.ts';

const read = (services, more = {}) => resolveSettings({ services, ...more }, {}).services;

describe('the setting', () => {
  test("takes a workflow's lines as they are, as text or typed", () => {
    const db = { image: 'postgres:16', env: { POSTGRES_PASSWORD: '007' }, ports: ['5432:5432'] };
    const text =
      'db:\r\n  image: postgres:16\r\n  env:\r\n    POSTGRES_PASSWORD: 007\r\n  ports:\r\n    - 5432:5432\r\n  options: --health-cmd pg_isready';
    expect(read(text)).toEqual({ db });
    expect(resolveSettings({}, {}, `services:\n${text.replace(/^/gm, '  ')}`).services).toEqual({ db });
    expect(read({ api: { command: './api', ports: [8000] } })).toEqual({
      api: { command: './api', env: {}, ports: ['8000'] },
    });
    expect([read('none'), read('')]).toEqual([{}, undefined]);
  });

  test.each([
    ['[postgres]', /must be a map from names to services/],
    ['{db: {imag: postgres}}', /"db" has no key "imag"/],
    ['{db: {image: postgres, ports: [70000]}}', /"db" needs each port.*not "70000"/],
    ['{db: {image: postgres, env: [A]}}', /"db" needs env to be a map/],
    ['{db: {image: postgres, command: run}}', /either an image.*or a command/],
    ['{api: {command: run}}', /"api" needs ports/],
    ['{a b: redis}', /needs a name of letters/],
  ])('refuses %s', (text, fault) => expect(() => read(text)).toThrow(fault));

  test.each([{ network: 'host' }, { sandbox: 'none' }])('is refused under %j', (more) => {
    expect(() => read('{db: postgres}', more)).toThrow(/own loopback.*set services to none/);
  });
});

test.each([
  ['postgres', [], 5432, undefined],
  ['docker.io/library/postgres:15.4-alpine@sha256:ab12', ['5433:5432'], 5433, undefined],
  ['localhost:5000/postgis/postgis:16-3.4', ['127.0.0.1::5432/tcp'], 5432, 'PostgreSQL 16'],
  ['pgvector/pgvector:0.8.0-pg17', ['6000'], 6000, 'PostgreSQL 17'],
  ['bitnami/postgresql:latest', [], 5432, undefined],
  ['mysql/mysql-server:8.0', ['33060:33060', '3307:3306'], 3307, 'MySQL 8'],
  ['mariadb:15', [], 3306, undefined],
  ['valkey/valkey', [], 6379, 'Valkey'],
])('%s with ports %j listens at %i, and differs as %s', (image, ports, port, difference) => {
  const engine = engineOf(imageOf(image));
  const server = { image: imageOf(image), product: engine.productIn('MariaDB'), major: 15 };
  expect(listeningPorts({ image, ports })).toEqual([port]);
  expect(differenceNotice('db', engine, server)?.match(/its image has (.*?)\./)[1]).toBe(difference);
});

test('an unknown image, a missing server and a shared port each get their remedy', () => {
  expect(() => findServer('search', 'elasticsearch:8', {})).toThrow(/elasticsearch:8.*services: \{search: \{command:/);
  expect(() => findServer('cache', 'redis', { PATH: '/nowhere' })).toThrow(/needs Redis.*refuter setup/);
  const twins = ['a', 'b'].map((name) => ({ name, image: 'redis', projects: [] }));
  expect(() => requireOwnPorts(twins)).toThrow(/"a" and "b" both have port 6379/);
});

test("no plan can start a service on the machine's own loopback", async () => {
  const services = [{ name: 'db', image: 'postgres', projects: [] }];
  const { head } = await sidesOf(makeRepository({ 'README.md': '' }), { settings: { network: 'host' }, services });
  await expect(head.setUp()).rejects.toThrow(/only on a sandbox's own loopback/);
});

/** Each connection adds a mark to its data, and gets all the marks. */
const COUNTER = `const fs = require('node:fs');
const file = process.env.REFUTER_SERVICE_DATA + '/marks';
require('node:net').createServer((socket) => socket.on('error', () => {}).on('data', (mark) => {
  fs.appendFileSync(file, mark);
  socket.end(process.env.LABEL + fs.readFileSync(file));
})).listen(7000);`;
const send = (mark) => `exec 3<>/dev/tcp/counter/7000; printf ${mark} >&3; cat <&3`;

test("a team's own service starts once setup has installed it, and keeps only what setup wrote", async () => {
  const services = { counter: { command: 'node "$HOME/counter.cjs"', env: { LABEL: 'marks:' }, ports: [7000] } };
  const { head } = await sidesOf(makeRepository({ 'counter.cjs': COUNTER }), {
    settings: { services },
    steps: ['cp counter.cjs ~', send('s')].map((command) => ({ projects: ['.'], cwd: '', command })),
  });
  expect(await head.setUp()).toEqual([]);
  const layer = await head.layer();
  for (const mark of 'ab') expect((await layer.run(send(mark), { asTest: true })).output).toBe(`marks:s${mark}`);
});

test('the verifier is told of a service, and its probes and Bash reach it', async () => {
  const services = { counter: { command: 'node -e "$CODE"', env: { CODE: COUNTER, LABEL: 'marks:' }, ports: [7000] } };
  const verifier = [
    call('Bash', { command: send('$MARK') }),
    call('Bash', { command: 'cat /etc/hosts' }),
    call('Probe', { files: [], command: send('$MARK') }),
    confirm(),
  ];
  const flags = [...NO_SUITE, '--services', JSON.stringify(services), '--test-env', 'MARK=m'];
  const { model } = await verifiedHere(sampleChange({ 'src/clamp.js': CLAMP.sound }), { verifier }, flags);
  const [first, bash, reading, probe] = model.turnsOf('verifier');
  expect(first.task).toMatch(/counter \(node -e "\$CODE"\) at localhost:7000.*MARK=m/s);
  expect(bash.last).toBe('marks:m');
  expect(reading.last).not.toContain('counter');
  expect(probe.last).toMatch(/head: exit 0\nmarks:m/);
});

test('a service that the change breaks is setup-failed, with its log', async () => {
  const services = {
    api: {
      command: `grep -q broken src/clamp.js && echo 'No such table' && exit 3; node -e "$CODE"`,
      env: { CODE: COUNTER },
      ports: [7000],
    },
  };
  const change = sampleChange({ 'src/clamp.js': `${CLAMP.sound}// broken\n` });
  const flags = ['--test-command', 'true', '--services', JSON.stringify(services)];
  const { result } = await verifiedHere(change, { verifier: [confirm()] }, flags);
  expect(result).toMatchObject({ verdict: 'INCONCLUSIVE', reasons: ['setup-failed'] });
  expect(result.summary).toMatch(/"api" did not start: it exited with status 3.*No such table/);
});

test('a missing server is installed once, by the name that the package manager has for it', async () => {
  const bin = temporaryFolder();
  const scripts = {
    'apt-get': `echo "$@" >>${bin}/asked; [ "$1" = update ] || : >${bin}/redis-server`,
    sudo: 'shift; exec "$@"',
  };
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  for (const name of ['sh', 'timeout']) symlinkSync(`/usr/bin/${name}`, join(bin, name));
  await installServers([{ image: 'redis:7' }, { image: 'valkey/valkey' }, { image: 'mongo' }], { PATH: bin }, () => {});
  expect(readFileSync(join(bin, 'asked'), 'utf8')).toBe('update -qq\ninstall -y -qq redis-server\n');
});
