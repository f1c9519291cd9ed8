/** Setup's network, through the built command, in a network namespace that holds only the test's own servers. */
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFailed, test } from 'vitest';
import { IN_SHELL, shellTests } from '../suite/changes.ts';
import { bareEnvironment, dist } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

const NAMES = ['assets', 'locked', 'listed', 'stranger', 'inner'].map((name) => `${name}.test`);
const get = (host, flags = '') => `curl -fsS ${flags} http://${host}/$(cat side)`;
const fetchInNode = (host) => `node -e 'fetch("http://${host}/node").then((r) => process.exit(r.ok ? 0 : 1))'`;

/** Each side's setup is its own setup.sh. */
async function verified({ base, head, flags = [], env = {}, ignored = {} }) {
  const repository = makeRepository({ side: 'base', ...shellTests({ fine: 'true' }), ...base });
  const commits = [
    '--base',
    repository.git('rev-parse', 'HEAD'),
    '--head',
    repository.commit({ side: 'head', ...head }),
  ];
  if (Object.keys(ignored).length > 0) repository.git('checkout', '--quiet', 'HEAD~1');
  repository.write(ignored);
  const [out, etc] = [temporaryFolder(), temporaryFolder()];
  writeFiles(etc, { hosts: `127.0.0.1 localhost\n127.0.0.2 ${NAMES.join(' ')}\n127.0.0.3 proxy.test\n` });
  const namespace = ['--dev-bind', '/', '/', '--unshare-net', '--ro-bind', join(etc, 'hosts'), '/etc/hosts'];
  const setup = base['setup.sh'] ? ['--setup-command', 'bash -e setup.sh'] : [];
  const verify = ['verify', ...commits, ...setup, '--test-command', IN_SHELL.testCommand, '--json', '--out', out];
  const command = [process.execPath, resolve('test/sandbox/own-network.mjs'), `${dist()}/cli.js`, ...verify, ...flags];
  const options = { cwd: repository.root, env: { ...bareEnvironment(), ...env } };
  const { stdout, stderr, asked } = JSON.parse(
    (await promisify(execFile)('bwrap', [...namespace, ...command], options)).stdout,
  );
  const logs = readdirSync(join(out, 'logs'))
    .map((name) => readFileSync(join(out, 'logs', name), 'utf8'))
    .join('');
  onTestFailed(() => console.log(stderr, logs));
  return { ...JSON.parse(stdout), asked, logs };
}

test('head reaches what base reaches later, what its lockfile, the job and setup-hosts name, and no more', async () => {
  const temp = temporaryFolder();
  writeFiles(temp, { npmrc: 'registry=http://localhost:4873/\n//localhost:4873/:_authToken=canary-4f9c1d7e2b\n' });
  const { reasons, tests, asked, logs } = await verified({
    base: { 'setup.sh': `sleep 1; ${get('assets.test:8080')}`, 'yarn.lock': 'resolved "http://locked.test:8080/a"' },
    head: {
      'setup.sh': [
        // This one gives up while it waits for base, so setup starts afresh, where the folder can be made again.
        `mkdir once; ${get('assets.test:8080', '--max-time 0.2')} >once/asset || true`,
        get('locked.test:8080', '--proxytunnel'),
        fetchInNode('listed.test:8080'),
        `cat ~/.npmrc; ${get('localhost:4873')}`,
        ...[get('stranger.test:8080'), get('127.0.0.1:5000'), get('assets.test:8080', '--noproxy "*"')].map(
          (command) => `if ${command}; then exit 1; fi`,
        ),
      ].join('\n'),
      ...shellTests({ fine: 'true', 'has its asset': 'grep -q served once/asset' }),
    },
    flags: ['--setup-hosts', 'listed.test'],
    env: { NPM_CONFIG_USERCONFIG: join(temp, 'npmrc') },
  });
  expect(reasons).toEqual(['no-model']);
  expect(tests.notices).toContainEqual(expect.stringContaining('setup-hosts: listed.test, stranger.test:8080'));
  expect(new Set(asked.web)).toEqual(
    new Set([
      ...['assets.test:8080/base', 'assets.test:8080/head', 'locked.test:8080/head'],
      ...['listed.test:8080/node', 'localhost:4873/head'],
    ]),
  );
  expect(logs).toContain('registry=http://localhost:4873/');
  expect(logs).not.toContain('canary');
});

test('a refusal that fails the setup is no refutation, and gives the line to add', async () => {
  const { reasons, problems, asked } = await verified({
    base: { 'setup.sh': 'true' },
    head: { 'setup.sh': get('stranger.test:8080'), 'yarn.lock': 'resolved "http://stranger.test:8080/a"' },
    flags: ['--setup-hosts', '*.example.test'],
  });
  expect(reasons).toContain('setup-failed');
  expect(reasons).not.toEqual(expect.arrayContaining([expect.stringContaining('broken')]));
  expect(problems[0].message).toContain('setup-hosts: "*.example.test, stranger.test:8080"');
  expect(asked.web).toEqual([]);
});

test("behind a company's proxy, setup goes through it, and never sees its login", async () => {
  const proxy = 'http://ci:dummy%20p%40ssword@proxy.test:3128';
  const setup = `${get('a.outside.test')}; ${get('b.outside.test:8080', '--proxytunnel')}; ${get('inner.test:8080')}; env`;
  const { reasons, asked, logs } = await verified({
    base: { 'setup.sh': setup },
    head: {},
    env: { HTTPS_PROXY: proxy, http_proxy: proxy, NO_PROXY: 'example.test, .inner.test' },
  });
  expect(reasons).toEqual(['no-model']);
  expect(new Set(asked.proxy)).toEqual(
    new Set(['http://a.outside.test/base', 'http://a.outside.test/head', 'CONNECT b.outside.test:8080']),
  );
  expect(asked.web).toContain('inner.test:8080/head');
  expect(logs).not.toContain('proxy.test');
});

test('a base that borrows its dependencies is set up anew, to see where they come from', async () => {
  const manifest = (dependencies) =>
    JSON.stringify({
      scripts: { postinstall: get('assets.test:8080') },
      dependencies: { a: 'file:a', ...dependencies },
    });
  const { reasons, asked } = await verified({
    base: { 'package.json': manifest({}), 'a/package.json': '{}', '.gitignore': 'node_modules' },
    head: { 'package.json': manifest({ b: 'file:a' }) },
    ignored: { 'node_modules/a/package.json': '{}' },
  });
  expect(reasons).toEqual(['no-model']);
  expect(asked.web.sort()).toEqual(['assets.test:8080/base', 'assets.test:8080/head']);
});
