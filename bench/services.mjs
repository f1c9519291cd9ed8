// What a database in each sandbox costs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { call } from '../test/stand-ins/model.ts';
import { changeOf, confirm, measure, median, newFolder, range, repositoryOf, verify } from './measure.mjs';
import { verifySuite } from './verdicts.mjs';

const FILES = 30;
/** Of the server's processor time for each file: under a second. */
const ROWS = 400_000;
const PROBES = 5;
const NOBODY = 65_534;
const URL = 'postgres://postgres:secret@localhost/postgres';

const SERVICES = {
  PostgreSQL: { image: 'postgres', env: { POSTGRES_PASSWORD: 'secret' }, client: `psql ${URL} -c 'select 1'` },
  'MySQL or MariaDB': { image: 'mysql', client: "mysql -h 127.0.0.1 -u root -e 'select 1'" },
  Redis: { image: 'redis', client: 'redis-cli ping' },
};

const settingsFor = ({ client: _, ...service }) => ({
  '.github/refuter.yml': JSON.stringify({ services: { service } }),
});
const source = (query) => `export const QUERY = '${query}';\n`;
const testFile = (n) => `import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { QUERY } from '../src/query.js';
const sql = (text) => execFileSync('psql', ['${URL}', '-qAtc', text], { encoding: 'utf8' });
test('counts the rows of table ${n}', () => {
  const fill = 'create table items as select n, md5(n::text) from generate_series(1, ${ROWS}) n';
  assert.equal(sql(\`begin; \${fill}; create index on items (n); \${QUERY}; rollback\`), '${ROWS}\\n');
});
`;

export async function services() {
  return [await suite(), ...(await probes())];
}

async function suite() {
  const project = {
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test --test-concurrency=1' } }),
    'src/query.js': source('select count(n) from items'),
    ...settingsFor(SERVICES.PostgreSQL),
    ...Object.fromEntries(range(FILES).map((n) => [`test/${n}.test.js`, testFile(n)])),
  };
  const root = repositoryOf(project, { 'src/query.js': source('select count(*) from items') });
  const plain = await withPlainServer((PATH) => measure(['npm', 'test'], { cwd: root, env: { PATH }, script: [] }));
  assert.equal(plain.status, 0, plain.stdout);
  const { seconds, result } = await verifySuite(root);
  assert.deepEqual([result.tests.total, result.tests.failed], [FILES, 0]);
  const figure = 'A suite on PostgreSQL: time to the verdict, against a plain run on a server that is up';
  return { figure, measured: seconds, against: plain.seconds, unit: 's', target: 1.3 };
}

/** It listens in the benchmark's own network, and waits for the disk no more than Refuter's does. */
async function withPlainServer(work) {
  const bin = `/usr/lib/postgresql/${Math.max(...readdirSync('/usr/lib/postgresql'))}/bin`;
  const data = newFolder();
  // PostgreSQL refuses root, which everyone is in the benchmark's namespace.
  const asUser = ['--map-user', NOBODY, '--map-group', NOBODY, '--'].map(String);
  const run = (program, ...args) => execFileSync('unshare', [...asUser, `${bin}/${program}`, '-D', data, ...args]);
  run('initdb', '--username=postgres', '--auth=trust', '--no-sync');
  run('pg_ctl', 'start', `--log=${data}/log`, "--options=-F -k '' -c synchronous_commit=off -c full_page_writes=off");
  return work(`${bin}:${process.env.PATH}`).finally(() => run('pg_ctl', 'stop', '--mode=immediate'));
}

async function probes() {
  const without = await probeSeconds({}, 'true');
  const rows = [];
  for (const [name, service] of Object.entries(SERVICES)) {
    const measured = (await probeSeconds(settingsFor(service), service.client)) - without;
    rows.push({
      figure: `What ${name} adds to a probe, against the limit`,
      measured,
      against: 1.5,
      unit: 's',
      target: 1,
    });
  }
  return rows;
}

/** A probe on both sides, timed by the model from its call to its result. The first also waits for setup. */
async function probeSeconds(settings, command) {
  const [base, head] = changeOf(1);
  const askedAt = [];
  const script = (turn) => {
    askedAt.push(performance.now());
    const probe = { files: [], command: `node src/module-0.js && ${command}` };
    return turn.index <= PROBES ? call('Probe', probe) : confirm(turn);
  };
  const root = repositoryOf({ ...base, ...settings, 'package.json': '{"type": "module"}' }, head);
  const { requests } = await verify(root, { script });
  for (const { last } of requests.slice(1, PROBES + 2)) assert.match(last, /base: exit 0.*head: exit 0/s);
  return median(range(PROBES).map((n) => askedAt[n + 2] - askedAt[n + 1])) / 1000;
}
