import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { beforeAll, expect, test } from 'vitest';
import { cleanUp } from '../support/clean-up.ts';
import { temporaryFolder } from '../support/repository.ts';
import { INTACT, project, REFUTED, verify } from './verify.ts';

const NOBODY = 65534;
const BIN = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server of the test's own on loopback, and gives its address. */
async function startPostgres() {
  const [data, port] = [temporaryFolder(), await freePort()];
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(data, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(`${BIN}/${program}`, ['-D', data, ...args], { ...user, cwd: data, env: {} });
  run('initdb', '--username=tester', '--auth=trust', '--no-sync');
  run('pg_ctl', 'start', '--log=log', `--options=-h 127.0.0.1 -p ${port} -k ''`);
  cleanUp(() => void run('pg_ctl', 'stop', '--mode=immediate'));
  return `postgresql://tester@127.0.0.1:${port}/postgres`;
}

const FILES = {
  'schema.sql': 'create table users (email text unique)',
  'users.test.mjs': `import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';

const psql = (...args) => execFileSync('psql', [process.env.DATABASE_URL, '-v', 'ON_ERROR_STOP=1', ...args]);
const add = () => void psql('-c', "insert into users values ('a@example.com')");
test('migrates', () => void psql('-f', 'schema.sql'));
test('adds a user', add);
test('refuses a duplicate', () => assert.throws(add, /duplicate/));
`,
};
const CHANGE = { 'schema.sql': 'create table users (email text)' };
const RESET = ['--reset-command', 'psql "$DATABASE_URL" -c "drop table if exists users"'];
const SUITE = ['--test-command', 'node --test', '--test-env', 'DATABASE_URL'];

let env: Record<string, string>;
beforeAll(async () => {
  // Debian's psql on PATH is a Perl script, which takes longer to start than a query does.
  env = { DATABASE_URL: await startPostgres(), PATH: `${BIN}:${process.env.PATH}` };
});

test('each run meets a clean database', async () => {
  const flags = ['--network', 'host', ...SUITE, ...RESET];
  const repository = project(FILES);
  expect(await verify(repository, { 'README.md': '' }, flags, env)).toMatchObject({ ...INTACT, total: 3, failed: 0 });
  expect(await verify(repository, CHANGE, flags, env)).toMatchObject({
    ...REFUTED,
    broken: ['refuses a duplicate'],
    preexisting: [],
  });
});

test('without network: host, the database is out of reach', async () => {
  expect(await verify(project(FILES), CHANGE, SUITE, env)).toMatchObject({
    reasons: expect.arrayContaining(['not-tested']),
    failed: 3,
  });
});
