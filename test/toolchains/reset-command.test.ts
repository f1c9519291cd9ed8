import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/repository.ts';
import { INTACT, project, REFUTED, verify } from './verify.ts';

const NOBODY = 65534;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server of the test's own on loopback, and gives its address. */
async function startPostgres() {
  const bin = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;
  const [data, port] = [temporaryFolder(), await freePort()];
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(data, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(`${bin}/${program}`, ['-D', data, ...args], { ...user, cwd: data, env: {} });
  run('initdb', '--username=tester', '--auth=trust', '--no-sync');
  run('pg_ctl', 'start', '--log=log', `--options=-h 127.0.0.1 -p ${port} -k ''`);
  onTestFinished(() => void run('pg_ctl', 'stop', '--mode=immediate'));
  return `postgresql://tester@127.0.0.1:${port}/postgres`;
}

const FILES = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' }, dependencies: { pg: '^8' } }),
  'schema.sql': 'create table users (email text unique)',
  'test/users.js': `import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test, { after } from 'node:test';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const add = () => pool.query("insert into users values ('a@example.com')");
after(() => pool.end());
test('migrates', () => pool.query(readFileSync('schema.sql', 'utf8')));
test('adds a user', add);
test('refuses a duplicate', () => assert.rejects(add, /duplicate/));
`,
};
const CHANGE = { 'schema.sql': 'create table users (email text)' };
const RESET = ['--reset-command', 'psql "$DATABASE_URL" -c "drop table if exists users"'];
const GRANT = ['--test-env', 'DATABASE_URL'];

test('each run meets a clean database', async () => {
  const env = { DATABASE_URL: await startPostgres() };
  const flags = ['--network', 'host', ...GRANT, ...RESET];
  const repository = project(FILES);
  expect(await verify(repository, { 'README.md': '' }, flags, env)).toMatchObject({ ...INTACT, total: 3, failed: 0 });
  expect(await verify(repository, CHANGE, flags, env)).toMatchObject({
    ...REFUTED,
    broken: ['refuses a duplicate'],
    preexisting: [],
  });
});

test('without network: host, the database is out of reach', async () => {
  const env = { DATABASE_URL: await startPostgres() };
  expect(await verify(project(FILES), CHANGE, GRANT, env)).toMatchObject({
    reasons: expect.arrayContaining(['not-tested']),
    failed: 3,
  });
});
