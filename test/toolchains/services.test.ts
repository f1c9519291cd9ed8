import { expect, test } from 'vitest';
import { execute } from '../../src/suite/run/execute.ts';
import { openHub } from '../github/hub.ts';
import { withVerifier } from '../github/scripts.ts';
import { refuter, refuterJson } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';
import { probe, refute } from '../support/scripted.ts';
import { sidesOf } from '../support/sides.ts';

const PASSWORD = `it's "a" \\ $ecret`;
const SERVICES = {
  db: {
    image: 'public.ecr.aws/docker/library/postgres:9.6@sha256:0123',
    env: { POSTGRES_USER: 'shop', POSTGRES_PASSWORD: PASSWORD, POSTGRES_DB: 'shop-test' },
    ports: ['5433:5432'],
  },
  sql: {
    image: 'mariadb',
    env: { MARIADB_ROOT_PASSWORD: 'root', MYSQL_USER: 'shop', MYSQL_PASSWORD: PASSWORD, MYSQL_DATABASE: 'shop-test' },
  },
  cache: { image: 'bitnami/redis', env: { REDIS_PASSWORD: PASSWORD }, ports: [6379] },
};
const CLIENTS = `set -e
export PGPASSWORD=$WORD MYSQL_PWD=$WORD REDISCLI_AUTH=$WORD PGHOST=db PGPORT=5433 PGUSER=shop
pg() { psql -qAt shop-test -c "$1"; }
my() { mysql -N -h 127.0.0.1 -u shop shop-test -e "$1"; }`;
const ADD = `pg "insert into items values ('B')"; my 'insert into items values (2)'; redis-cli incr items >/dev/null`;
const COUNT = `echo $(pg 'select count(*) from items') $(my 'select count(*) from items') $(redis-cli get items)`;

test('three real servers keep what setup wrote, and nothing that a later command writes', async () => {
  const step = (command) => ({ projects: ['.'], cwd: '', command: `${CLIENTS}\n${command}` });
  const repository = makeRepository({ 'README.md': '' });
  const { base, head } = await sidesOf(repository, {
    settings: { services: SERVICES, setupEnv: [`WORD=${PASSWORD}`], testEnv: [`WORD=${PASSWORD}`] },
    steps: [
      step(`pg_isready; createdb other; pg 'create table items (name text)'; my 'create table items (id int)'`),
      step(ADD),
    ],
  });
  expect(await Promise.all([base.setUp(), head.setUp()])).toEqual([[], []]);

  const script = `${CLIENTS}\n${ADD}\n${COUNT}`;
  const agent = await head.readOnly();
  const runs = await Promise.all([
    execute(base, script, {}),
    execute(head, script, {}),
    agent.run(script, { withServices: true }),
  ]);
  expect(runs.map(({ output }) => output)).toEqual(Array(3).fill('2 2 2\n'));

  const { stdout, stderr } = await execute(
    head,
    `${CLIENTS}\n${COUNT}
    pg "select 'a' < name from items"
    MYSQL_PWD=root mysql -N -h 127.0.0.1 -u root -e 'create database more; select 1'
    set +e; PGPASSWORD=wrong pg 'select 1'; MYSQL_PWD=wrong my 'select 1'; REDISCLI_AUTH=wrong redis-cli ping >&2`,
    {},
  );
  expect(stdout).toBe('1 1 1\nt\n1\n');
  expect(stderr).toMatch(/password authentication failed.*Access denied.*WRONGPASS/s);
  expect((await agent.run('redis-cli ping')).output).toContain('Connection refused');
  expect(await head.serviceNotices()).toEqual([
    expect.stringMatching(/^The service "db" ran on this machine's PostgreSQL \d+, and its image has PostgreSQL 9\./),
  ]);
});

test('two jobs have their own data at the same port', async () => {
  const redis = (project) => ({ name: 'redis', image: 'redis', projects: [project] });
  const seed = (project) => ({ projects: [project], cwd: '', command: `redis-cli append job ${project}` });
  const { head } = await sidesOf(makeRepository({ 'README.md': '' }), {
    services: [redis('api'), redis('web')],
    steps: [seed('api'), seed('web')],
  });
  const jobOf = async (projects) => (await execute(head, 'redis-cli get job', { projects })).output.trim();
  expect(await Promise.all([['api'], ['web'], []].map(jobOf))).toEqual(['api', 'web', 'api']);
});

test('a server that refuses its variables is setup-failed, with its log', async () => {
  const services = { db: { image: 'postgres', env: { POSTGRES_HOST_AUTH_METHOD: 'whisper' } } };
  const { head } = await sidesOf(makeRepository({ 'README.md': '' }), { settings: { services } });
  await expect(head.setUp()).rejects.toMatchObject({
    reason: 'setup-failed',
    message: expect.stringMatching(/"db" did not start.*invalid authentication method "whisper"/s),
  });
});

test('a migration that breaks a test is refuted, and the replay has the database too', async () => {
  const refusesTwins = `! psql "$URL" -c "insert into users values ('a'), ('a')"`;
  const url = 'URL=postgres://postgres:secret@localhost/shop';
  const settings = {
    services: { db: { image: 'postgres', env: { POSTGRES_PASSWORD: 'secret', POSTGRES_DB: 'shop' } } },
    ...{ 'setup-env': url, 'setup-command': 'psql "$URL" -f schema.sql' },
    ...{ 'test-env': url, 'test-command': `psql "$URL" -c 'table users' && ${refusesTwins}` },
  };
  const repository = makeRepository({
    '.github/refuter.yml': JSON.stringify(settings),
    'schema.sql': 'create table users (email text unique)',
  });
  const base = repository.commit({});
  const head = repository.commit({ 'schema.sql': 'create table users (email text)' });
  const inRepository = { cwd: repository.root };
  const { result, out } = await refuterJson(['verify', '--base', base, '--head', head], inRepository);
  expect(result.reason).toBe('tests-broken');
  const replayOn = async (commit) => (await refuter(['replay', out, '--head', commit], inRepository)).status;
  expect(await Promise.all([replayOn(head), replayOn(base)])).toEqual([1, 0]);
});

test("the action gives the database of base's workflow to the suite and to a verifier's probe", async () => {
  const job = {
    'runs-on': 'ubuntu-latest',
    services: { db: { image: 'postgres', env: { POSTGRES_PASSWORD: 'secret' }, ports: ['5433:5432'] } },
    env: { DATABASE_URL: 'postgres://postgres:secret@localhost:5433/postgres' },
    steps: [{ run: 'psql "$DATABASE_URL" -f schema.sql' }, { run: 'npm test' }],
  };
  const hub = await openHub({
    '.github/workflows/ci.yml': JSON.stringify({ on: ['pull_request'], jobs: { test: job } }),
    'schema.sql': 'create table users (email text unique)',
    'test/users.test.js': `import { execSync } from 'node:child_process';
import test from 'node:test';
test('has users', () => void execSync('psql $DATABASE_URL -c "table users"'));`,
  });
  const schema = 'create table users (email text)';
  const head = hub.push({ 'schema.sql': schema });
  const replies = [
    probe({ files: [], command: `! psql "$DATABASE_URL" -c "insert into users values ('a'), ('a')"` }),
    refute({ summary: 'Two users may share an address.', evidence: [{ path: 'schema.sql', line: 1, quote: schema }] }),
  ];
  hub.script = withVerifier(({ index }) => replies[index]);

  const { result } = await hub.run(hub.pullRequest());
  expect(result).toMatchObject({ reason: 'regression', tests: { total: 3, failed: 0 } });
  expect(hub.states(head)).toEqual(['pending', 'failure']);
  expect(JSON.stringify(hub.model.requests[0])).toMatch(/5433.*DATABASE_URL|DATABASE_URL.*5433/s);
});
