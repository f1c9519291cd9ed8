/** Which hosts setup may reach. Nothing here opens a connection. */
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { endpointName, endpointOf } from '../../src/core/hosts.ts';
import { bypassesProxy } from '../../src/core/proxy.ts';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { TOOLCHAINS } from '../../src/ecosystems/all.ts';
import { hostsNamedBy, hostsNamedIn } from '../../src/ecosystems/named-hosts.ts';
import { filesInTree } from '../../src/ecosystems/read-commit.ts';
import { jobVariables } from '../../src/sandbox/job-environment.ts';
import { setupAccess } from '../../src/sandbox/network/access.ts';
import { jobRegistries, seedRegistries } from '../../src/sandbox/network/job-registries.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

const at = (authority) => endpointOf(`https://${authority}`);
const treeOf = (files) => ({ list: async () => Object.keys(files), read: async (path) => files[path] ?? null });

function accessWith(setting, { named = [], setUpBase = async () => {} } = {}) {
  const { setupHosts } = resolveSettings({ setupHosts: setting }, {});
  return setupAccess({ setupHosts, named: async () => named.map(at), setUpBase });
}

describe('setup-hosts', () => {
  test.each([
    ['cdn.test', 'CDN.test.:8443', true],
    ['cdn.test', 'a.cdn.test', false],
    ['https://CDN.test/files/', 'cdn.test', true],
    ['cdn.test:8443', 'cdn.test', false],
    ['cdn.test:80', 'cdn.test:80', true],
    ['*.cdn.test', 'a.b.cdn.test', true],
    ['*.cdn.test', 'cdn.test', false],
    ['.cdn.test', 'othercdn.test', false],
    ['localhost:4873', '127.0.0.1:4873', true],
    ['[2001:DB8::1]:8080', '[2001:db8:0::1]:8080', true],
    ['*:443', 'any.test:22', false],
    ['a.test, *', 'any.test:22', true],
  ])('%s allows %s: %s', async (setting, host, isAllowed) =>
    expect(await accessWith(setting).untrusted.allows(at(host))).toBe(isAllowed),
  );

  test.each(['cdn.*.test', '*cdn.test', '*.', 'a b', 'cdn.test:99999', '192.0.2.0/24', 'me@cdn.test'])(
    'refuses the entry %s',
    (entry) => expect(() => accessWith(entry)).toThrow(/setup-hosts must be a list of hosts/),
  );

  test.each([
    ['', 'cdn.test', '10.1.2.3', true],
    ['', 'cdn.test', '169.254.0.7', false],
    ['', 'cdn.test', '::ffff:169.254.0.7', false],
    ['cdn.test', 'cdn.test', 'fe80::7', false],
    ['cdn.test', 'cdn.test', '127.0.0.2', true],
    ['*.cdn.test', 'a.cdn.test', '10.1.2.3', true],
    ['*.cdn.test', 'a.cdn.test', '127.0.0.2', false],
    ['*.cdn.test', 'a.cdn.test', '::1', false],
    ['169.254.0.7', 'cdn.test', '169.254.0.7', true],
    ['*', 'cdn.test', '169.254.0.7', true],
  ])('under "%s", %s may lead to %s: %s', (setting, host, address, isAllowed) =>
    expect(accessWith(setting).untrusted.allowsAddress(at(host), address)).toBe(isAllowed),
  );
});

test('head waits for base only over a host that nothing names, and is refused only when base has ended', async () => {
  let endBase = () => {};
  const setUpBase = vi.fn(() => new Promise((resolve) => (endBase = resolve)));
  const { trusted, untrusted } = accessWith('', { named: ['locked.test'], setUpBase });
  expect(await untrusted.allows(at('locked.test:80'))).toBe(true);
  expect(setUpBase).not.toHaveBeenCalled();

  const answers = [];
  const ask = (host) => untrusted.allows(at(host)).then((isAllowed) => answers.push([host, isAllowed]));
  const [late, never] = [ask('late.test'), ask('late.test:22')];
  await vi.waitUntil(() => setUpBase.mock.calls.length > 0, { interval: 1 });
  await trusted.allows(at('late.test'));
  await late;
  expect(answers).toEqual([['late.test', true]]);
  endBase();
  await never;
  expect([answers[1], setUpBase.mock.calls.length]).toEqual([['late.test:22', false], 1]);
});

test.each([
  ['corp.test', 'a.corp.test', true],
  ['*.corp.test', 'corp.test', true],
  ['corp.test', 'othercorp.test', false],
  ['corp.test:8443', 'corp.test', false],
  ['a.test 192.0.2.0/24', '192.0.2.7', true],
  ['2001:db8::1', '[2001:db8::1]', true],
  ['*', 'any.test', true],
  ['', 'localhost:4873', true],
  ['', 'any.test', false],
])('NO_PROXY=%s covers %s: %s', (NO_PROXY, host, isCovered) =>
  expect(bypassesProxy(at(host), { NO_PROXY })).toBe(isCovered),
);

test("a commit names the hosts that its packages come from, and not those of packages' authors or of fixtures", async () => {
  const locked = { resolved: 'https://me:pw@npm.test:8443/a.tgz', funding: [{ url: 'https://alms.test' }] };
  const files = {
    'package-lock.json': JSON.stringify({ packages: { a: locked } }, null, 2),
    'web/pnpm-lock.yaml': 'a:\r\n  tarball: https://pnpm.test/a.tgz\r\n  deprecated: see https://blog.test\r\n',
    'Cargo.lock': 'source = "git+https://git.test/a#0a1b"',
    '.cargo/config.toml': '[registries.own]\nindex = "sparse+https://crates.test/" # https://comment.test',
    'gradle/wrapper/gradle-wrapper.properties': 'distributionUrl=https\\://gradle.test/a.zip',
    'test/fixtures/yarn.lock': 'resolved "https://fixture.test/a"',
    'README.md': 'https://readme.test',
  };
  const named = await hostsNamedIn(await filesInTree(treeOf(files), []));
  expect(named.map(endpointName)).toEqual(['npm.test:8443', 'pnpm.test', 'git.test', 'crates.test', 'gradle.test']);
});

describe("the job's registry settings", () => {
  const TOKEN = '$' + '{NODE_AUTH_TOKEN}';
  function jobWith(files, variables = (_) => ({})) {
    const HOME = temporaryFolder();
    writeFiles(HOME, files);
    const job = jobRegistries(TOOLCHAINS, { HOME, ...variables(HOME) }, join(HOME, 'workspace'));
    return { ...job, hosts: job.endpoints.map(endpointName).filter((host) => host.includes('.test')) };
  }

  test("setup-node's file reaches the home, and the variables that it or the repository refers to are set", async () => {
    const npmrc = `//npm.test/:_authToken=${TOKEN}\n@own:registry=https://npm.test/\n`;
    const job = jobWith({ 'temp/.npmrc': `\uFEFF${npmrc}cache=/opt\n//b.test/:_authToken=canary` }, (home) => ({
      NPM_CONFIG_USERCONFIG: join(home, 'temp/.npmrc'),
    }));
    expect(job).toMatchObject({ homeFiles: { '.npmrc': npmrc }, replacedVariables: ['NPM_CONFIG_USERCONFIG'] });
    const tree = treeOf({ 'web/.npmrc': TOKEN.replace('NODE_AUTH', 'NPM'), '.yarnrc.yml': TOKEN.replace('}', '-x}') });
    expect(await seedRegistries(job, tree, temporaryFolder())).toEqual(['NPM_TOKEN', 'NODE_AUTH_TOKEN']);
  });

  test.each([
    ['.npmrc', 'registry=https://own.test/\nprefix=/left/out'],
    ['.config/pip/pip.conf', '[global]\nextra-index-url =\n  https://own.test/simple\ncache-dir = /left/out'],
    ['.config/uv/uv.toml', 'cache-dir = "/left/out"\n[[index]]\nurl = "https://own.test/simple"'],
    ['.config/go/env', 'GOPROXY=https://own.test,direct\nGOPATH=/left/out'],
    [
      '.cargo/config.toml',
      '[source]\ncrates-io.replace-with = "a"\na.registry = "sparse+https://own.test/"\nb.directory = "/left/out"',
    ],
    [
      '.m2/settings.xml',
      '<settings><localRepository>/left/out</localRepository><mirrors><mirror><url>https://own.test</url></mirror></mirrors></settings>',
    ],
  ])('of %s, a side gets only the registry', (path, text) => {
    const { homeFiles, hosts } = jobWith({ [path]: text });
    expect([Object.keys(homeFiles), hosts]).toEqual([[path], ['own.test']]);
    expect(homeFiles[path]).toContain('https://own.test');
    expect(homeFiles[path]).not.toContain('/left/out');
  });

  test.each([
    ['.npmrc', 'registry=https://own.test/\n//own.test/:_authToken=canary'],
    ['.pip/pip.conf', '[global]\nindex-url = https://me:canary@own.test/simple'],
  ])("a developer's %s with a login names its host, and stays out", (path, text) =>
    expect(jobWith({ [path]: text })).toMatchObject({ homeFiles: {}, hosts: ['own.test'] }),
  );

  test('a file in the workspace is none of them, since the change may have written it', () => {
    const job = jobWith({ 'workspace/ci.npmrc': 'registry=https://own.test/' }, () => ({
      NPM_CONFIG_USERCONFIG: 'ci.npmrc',
    }));
    expect([job.homeFiles, job.hosts, job.replacedVariables]).toEqual([{}, [], []]);
  });

  test('a variable names its host, and reaches setup alone, unless it holds a login', () => {
    const env = { GOPROXY: 'https://go.test,direct', PIP_INDEX_URL: 'https://me:canary@pip.test/simple' };
    expect(jobWith({}, () => env).hosts.sort()).toEqual(['go.test', 'pip.test']);
    expect(jobVariables(env, TOOLCHAINS, { isSetup: true })).toEqual({ GOPROXY: env.GOPROXY });
    expect(jobVariables(env, TOOLCHAINS)).toEqual({});
  });
});

test("of the machine's own ports, a setup step opens only a registry's", () => {
  const steps =
    'curl -X POST http://localhost:9200/_reset https://assets.test/a; npm ci --registry=http://127.0.0.1:4873';
  expect(hostsNamedBy(steps)).toEqual([
    { host: 'assets.test', port: 443 },
    { host: '127.0.0.1', port: 4873 },
  ]);
});
