import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createScratch } from '../../src/sandbox/scratch.ts';
import { execute } from '../../src/suite/run/execute.ts';
import { control } from '../support/processes.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

const outputOf = async (side, command, options = {}) => (await execute(side, command, options)).output;

test("each side has its own commit's files at the workspace's path, with the installed dependencies", async () => {
  const repository = makeRepository({ 'lib/value': 'old', '.gitignore': 'node_modules' });
  const head = repository.commit({ 'lib/value': 'new' });
  repository.git('tag', 'v2');
  mkdirSync(join(repository.root, 'node_modules'));
  symlinkSync(join(repository.root, 'lib'), join(repository.root, 'node_modules/lib'));
  const sides = await sidesOf(repository, { base: repository.base, head });
  const command = 'pwd; cat node_modules/lib/value; git status --short; git describe --tags --exact-match 2>&-';
  expect(await outputOf(sides.base, command)).toBe(`${repository.root}\nold`);
  expect(await outputOf(sides.head, command)).toBe(`${repository.root}\nnewv2\n`);
  expect(await outputOf(sides.head, `git show ${repository.base}:lib/value`)).toBe('old');
});

describe('a side with links', () => {
  let [repository, head, outside] = [];
  beforeAll(async () => {
    [repository, outside] = [makeRepository({ 'src/a': 'a' }), temporaryFolder()];
    const absolute = join(repository.root, 'src/a');
    const links = { near: 'src', absolute, up: '..', etc: '/etc', loop: 'loop', link: outside };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(repository.root, name));
    ({ head } = await sidesOf(repository, { head: repository.commit({}) }));
  });

  describe.each([false, true])('in a single run with copyTree: %s,', (copyTree) => {
    test('adds its files, and leaves nothing for the next', async () => {
      const files = [{ path: 'src/new/b', content: 'b' }];
      expect(await outputOf(head, 'cat src/a src/new/b; echo x > src/a; touch c', { files, copyTree })).toBe('ab');
      expect(await outputOf(head, 'cat src/a; git status --short; ls src', { copyTree })).toBe('aa\n');
    });

    test.each([
      ['src/a', /already exists/],
      ['../escape', /not the relative path/],
      ['/tmp/escape', /not the relative path/],
      ['.git/hooks/post-checkout', /not the relative path/],
      ['link/escape', /link is not a folder/],
    ])('refuses to write %s', async (path, message) => {
      await expect(execute(head, 'true', { files: [{ path, content: '' }], copyTree })).rejects.toThrow(message);
      expect(readdirSync(outside)).toEqual([]);
    });
  });

  test('has a hostPath that follows them as a command would, and never leaves the checkout', async () => {
    repository.write({ 'src/a': 'the workspace, not the side' });
    const { hostPath } = await head.readOnly();

    for (const path of ['src/a', 'near/a', 'absolute', `${repository.root}/src/../src/a`, 'up/project/src/a']) {
      expect(readFileSync(await hostPath(path), 'utf8')).toBe('a');
    }
    for (const path of ['..', 'up', 'etc/passwd', '/etc/passwd', 'loop', 'missing/../../x']) {
      await expect(hostPath(path)).rejects.toThrow('outside the repository');
    }
  });
});

test('a link in the change cannot steer the copy of ignored files onto the host', async () => {
  const outside = temporaryFolder();
  const repository = makeRepository({ '.gitignore': 'cache/\n', 'app/a': '' });
  repository.write({ app: null });
  symlinkSync(outside, join(repository.root, 'app'));
  const head = repository.commit({});
  repository.git('checkout', '--quiet', repository.base);
  repository.write({ 'app/cache/file': 'x' });
  expect(await outputOf((await sidesOf(repository, { head })).head, 'readlink app')).toBe(`${outside}\n`);
  expect(readdirSync(outside)).toEqual([]);
});

test('setup runs once per side, and what it builds is in every copy', async () => {
  const { head } = await sidesOf(makeRepository({ 'app/a': '' }), {
    settings: { workingDirectory: 'app' },
    project: { setupCommand: 'echo built >> output; echo warm > ~/cache' },
  });
  await Promise.all([head.setUp(), head.setUp()]);
  expect(await outputOf(head, 'cat app/output ~/cache')).toBe('built\nwarm\n');
  expect((await (await head.readOnly({ blankHome: true })).run('ls -A ~')).output).toBe('');
});

test("the host's package cache is there to use, and cannot be changed", async () => {
  const cache = temporaryFolder();
  writeFiles(cache, { index: 'small', 'archives/big': 'b'.repeat(300_000) });
  const { head } = await sidesOf(makeRepository({ a: '' }), {
    project: { caches: [{ host: cache, home: '.cache/x' }] },
  });
  const command = 'cd ~/.cache/x; wc -c < archives/big; echo more >> index; cat index; (echo > archives/big) 2>&-';
  expect(await outputOf(head, command)).toBe('300000\nsmallmore\n');
  expect(['index', 'archives/big'].map((name) => readFileSync(join(cache, name)).length)).toEqual([5, 300_000]);
});

test('a reset-command that fails is setup-failed, and the test does not run', async () => {
  const { head } = await sidesOf(makeRepository({ a: '' }), {
    settings: { network: 'host', resetCommand: 'exit 7' },
  });
  const layer = await head.layer();
  await expect(layer.run('touch ran', { asTest: true })).rejects.toMatchObject({ reason: 'setup-failed' });
  expect((await layer.run('ls')).output).toBe('a\n');
});

test('a failed step leaves out the later steps of its own projects, and keeps its own log', async () => {
  const step = (name, projects, status, optional = false) => ({
    projects,
    cwd: '',
    command: `echo ${name} | tee -a ~/ran; exit ${status}`,
    optional,
  });
  const steps = [
    step('build-b', ['b'], 1, true),
    step('install-a', ['a'], 2),
    step('only-a', ['a'], 0),
    step('shared', ['a', 'b'], 0),
  ];
  const { head } = await sidesOf(makeRepository({ a: '' }), { steps });
  const failures = await head.setUp();
  expect(failures.map(({ result, log }) => [result.exitCode, readFileSync(log, 'utf8')])).toEqual([
    [1, 'build-b\n'],
    [2, 'install-a\n'],
  ]);
  expect(await outputOf(head, 'xargs < ~/ran')).toBe('build-b install-a install-a shared\n');
});

test('each side has its own commit of a submodule', async () => {
  const library = makeRepository({ value: 'old' });
  const repository = makeRepository({ a: '' });
  repository.git('submodule', 'add', library.root, 'vendor/library');
  const base = repository.commit({});
  library.commit({ value: 'new' });
  repository.git('submodule', 'update', '--remote');
  const sides = await sidesOf(repository, { base, head: repository.commit({}) });
  expect(await outputOf(sides.base, 'cat vendor/library/value')).toBe('old');
  expect(await outputOf(sides.head, 'cat vendor/library/value')).toBe('new');
});

test("a submodule's commit that a shallow clone lacks is fetched, and never replaced by another", async () => {
  const library = makeRepository({ value: 'old' });
  const repository = makeRepository({ a: '' });
  library.commit({ value: 'new' });
  repository.git('submodule', 'add', '--depth=1', `file://${library.root}`, 'library');
  const pin = (commit) => {
    repository.git('update-index', '--cacheinfo', `160000,${commit},library`);
    repository.git('commit', '--message', 'Pin the library');
    return repository.git('rev-parse', 'HEAD');
  };
  const sides = await sidesOf(repository, { base: pin(library.base), head: pin('1'.repeat(40)) });
  expect(await outputOf(sides.base, 'cat library/value')).toBe('old');
  expect(await outputOf(sides.head, 'ls -A library')).toBe('');
  expect([await sides.base.missingContent(), await sides.head.missingContent()]).toEqual([[], ['library']]);
});

test('tests keep their colours, which the log leaves out', async () => {
  const { head } = await sidesOf(makeRepository({ a: '' }));
  const logFile = join(temporaryFolder(), 'tests.log');
  const command = 'printenv NO_COLOR || printf "\\033[31mred\\033[0m"';
  expect(await outputOf(head, command, { logFile })).toBe('\x1b[31mred\x1b[0m');
  expect(readFileSync(logFile, 'utf8')).toBe('red');
  expect((await (await head.readOnly()).run(command)).output).toBe('1\n');
});

test("a run clears the scratch folder of one that was killed, and not a live one's", async () => {
  const env = { TMPDIR: temporaryFolder() };
  const live = await createScratch(env);
  const endedPid = (await control('echo $$')).trim();
  const dead = join(env.TMPDIR, basename(live.path).replace(`-${process.pid}-`, `-${endedPid}-`));
  writeFiles(dead, { 'locked/file': '' });
  await control(`chmod 0 ${dead}/locked`);
  await (await createScratch(env)).remove();
  expect([existsSync(live.path), existsSync(dead)]).toEqual([true, false]);
});
