/** The kinds of checkout that a job or a laptop can hand to Refuter. */
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';
import { LIMITS } from '../../src/core/settings/limits.ts';
import { checkOut } from '../../src/git/check-out.ts';
import { editTree } from '../../src/git/edited-tree.ts';
import { Repository } from '../../src/git/repository.ts';
import { localRevisions, oneCommit } from '../../src/git/revisions.ts';
import { serveGit } from '../stand-ins/github-git.ts';
import { answer, serve } from '../stand-ins/github-server.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { fingerprint, git, makeRepository, temporaryFolder } from '../support/repository.ts';

const TOKEN = 'token-of-the-job';
const AUTHORIZATION = `Basic ${btoa(`x-access-token:${TOKEN}`)}`;

const open = (root, env = {}) => Repository.open(root, temporaryFolder(), { ...bareEnvironment(), ...env });
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const pointer = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256(text)}\nsize ${text.length}\n`;
const lfsObject = (text) => ({ [`.git/lfs/objects/${sha256(text).replace(/^(..)(..).*/, '$1/$2/$&')}`]: text });

async function checkedOut(repository, commit) {
  const folder = temporaryFolder();
  const missing = await checkOut(repository, commit, folder);
  return { folder, missing, read: (path) => readFileSync(join(folder, path), 'utf8') };
}

async function server(respond) {
  const { url, close } = await serve(respond);
  onTestFinished(close);
  return `${url}/owner/name`;
}

function privateRemote(source) {
  source.git('config', 'uploadpack.allowFilter', 'true');
  source.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  return server((request, url, raw) => serveGit(join(source.root, '.git'), [TOKEN], request, url, raw));
}

/** As actions/checkout does with `persist-credentials: false`: the token is there for this command alone. */
function gitWithToken(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  return promisify(execFile)('git', ['-c', `http.extraheader=Authorization: ${AUTHORIZATION}`, ...args], { cwd, env });
}

describe('a private checkout that kept no credentials', () => {
  test.each([
    ['filtered', ['--filter=blob:none']],
    ['without trees', ['--filter=tree:0']],
    ['sparse and shallow', ['--filter=blob:none', '--sparse', '--depth=1']],
  ])('%s: gets what it lacks with the token, and stays as it was', async (_, flags) => {
    const source = makeRepository({ 'src/a': 'old', 'src/b': 'same' });
    const head = source.commit({ 'src/a': 'new' });
    const [url, root] = [await privateRemote(source), temporaryFolder()];
    await gitWithToken(root, 'clone', ...flags, url, '.');
    const before = fingerprint(root);

    const repository = await open(root);
    repository.authorize(url, TOKEN);
    if (!(await repository.has(source.base))) await repository.fetch({ url, token: TOKEN }, source.base, 1);
    expect(await repository.tree(source.base).read('src/a')).toBe('old');
    const sides = await Promise.all([source.base, head].map((commit) => checkedOut(repository, commit)));
    expect(sides.map(({ read }) => read('src/a') + read('src/b'))).toEqual(['oldsame', 'newsame']);
    expect(fingerprint(root)).toEqual(before);

    const elsewhere = await open(root);
    elsewhere.authorize(await server(() => answer(404)), TOKEN);
    await expect(checkedOut(elsewhere, source.base)).rejects.toThrow(/git \S+ failed/);
  });

  test("gets the other side's commit of a submodule, or lists the submodule as missing", async () => {
    const library = makeRepository({ value: 'old' });
    library.commit({ value: 'new' });
    const [url, workspace] = [await privateRemote(library), makeRepository({ a: '' })];
    await gitWithToken(workspace.root, 'submodule', 'add', '--depth=1', url, 'library');
    for (const path of ['library', 'never-checked-out']) {
      workspace.git('update-index', '--add', '--cacheinfo', `160000,${library.base},${path}`);
    }
    workspace.git('commit', '--message', 'Pin the library');
    const repository = await open(workspace.root);
    const commit = await repository.resolve('HEAD');
    expect((await checkedOut(repository, commit)).missing).toEqual(['library', 'never-checked-out']);
    repository.authorize(url, TOKEN);
    const { read, missing } = await checkedOut(repository, commit);
    expect([read('library/value'), missing]).toEqual(['old', ['never-checked-out']]);
  });

  test("gets the other side's files from Git LFS", async ({ skip }) => {
    skip(spawnSync('git', ['lfs', 'version']).status !== 0, 'git-lfs is not installed');
    const url = await server((request, { pathname, origin }, raw) => {
      if (request.headers.authorization !== AUTHORIZATION) return answer(401, { message: 'Bad credentials' });
      if (!pathname.endsWith('/objects/batch')) return answer(200, Buffer.from('old'));
      const download = { href: `${origin}/object`, header: { Authorization: AUTHORIZATION } };
      const objects = JSON.parse(raw).objects.map((object) => ({ ...object, actions: { download } }));
      return answer(200, { objects }, { 'content-type': 'application/vnd.git-lfs+json' });
    });
    const workspace = makeRepository({ 'data/a, [b].bin': pointer('old') });
    workspace.commit({ 'data/a, [b].bin': pointer('new') });
    workspace.write(lfsObject('new'));
    workspace.git('remote', 'add', 'origin', url);
    const repository = await open(workspace.root);
    expect((await checkedOut(repository, workspace.base)).missing).toEqual(['data/a, [b].bin']);
    repository.authorize(url, TOKEN);
    expect((await checkedOut(repository, workspace.base)).read('data/a, [b].bin')).toBe('old');
  });
});

test('a file in Git LFS gets its content where the workspace has it, and is listed as missing otherwise', async () => {
  const workspace = makeRepository({
    '.gitattributes': '*.bin filter=lfs\n',
    ...Object.fromEntries(['stored', 'smudged', 'away'].map((name) => [`${name}.bin`, pointer(name)])),
  });
  chmodSync(join(workspace.root, 'stored.bin'), 0o755);
  const commit = workspace.commit({});
  expect((await checkedOut(await open(workspace.root), commit)).missing).toHaveLength(3);

  workspace.write({ ...lfsObject('stored'), 'smudged.bin': 'smudged', 'away.bin': 'AWAY' });
  const repository = await open(workspace.root);
  const { read, missing, folder } = await checkedOut(repository, commit);
  expect(['stored.bin', 'smudged.bin', 'away.bin'].map(read)).toEqual(['stored', 'smudged', pointer('away')]);
  expect(missing).toEqual(['away.bin']);
  expect(git(folder, 'status', '--porcelain')).toBe('');
  expect(statSync(join(folder, 'stored.bin')).mode & 0o100).toBe(0o100);
  const { tree } = await editTree(repository, commit, [{ path: 'stored.bin', from: commit }]);
  expect(await repository.tree(tree).read('stored.bin')).toBe('stored');
  expect(await repository.store.git(['ls-tree', tree, 'stored.bin'])).toMatch(/^100755 /);
});

test("a side has the job's branches and tags, and no remote", async () => {
  const source = makeRepository({ a: '' });
  source.git('tag', '--annotate', '--message', 'One', 'v1');
  const root = temporaryFolder();
  git(root, 'clone', source.root, '.');
  const { folder } = await checkedOut(await open(root), source.base);
  const commits = git(folder, 'rev-parse', 'origin/main', 'origin/HEAD', 'main', 'v1^{commit}');
  expect(commits.split('\n')).toEqual(Array(4).fill(source.base));
  expect(git(folder, 'remote')).toBe('');
});

test("a checkout that another user owns is read only when it is the job's own", async ({ skip }) => {
  skip(process.getuid() !== 0, 'only root can give a folder to another user');
  const workspace = makeRepository({ 'src/a': 'a' });
  workspace.write({ 'src/a': 'changed' });
  execFileSync('chown', ['-R', '1001', workspace.root]);
  const cwd = join(workspace.root, 'src');
  await expect(open(cwd)).rejects.toThrow(/another user owns it.*safe\.directory/);
  const repository = await open(cwd, { GITHUB_WORKSPACE: workspace.root });
  const { head } = await localRevisions({})(repository);
  expect((await checkedOut(repository, head)).read('src/a')).toBe('changed');
});

describe('a working tree', () => {
  let diverged = null;
  beforeAll(() => {
    diverged = makeRepository({ a: '1' });
    diverged.git('switch', '--create', 'topic');
    diverged.commit({ a: '2' });
    diverged.git('switch', 'main');
    diverged.commit({ a: '3' });
  });

  test.each([
    [['merge', 'topic'], /git merge --abort/],
    [['rebase', 'topic'], /git rebase --abort/],
    [['rebase', '--apply', 'topic'], /git rebase --abort/],
    [['cherry-pick', 'topic'], /git cherry-pick --abort/],
    [['revert', 'topic'], /git revert --abort/],
    [['merge', '--squash', 'topic'], /^a has a merge conflict/],
  ])('that git %j left unfinished is refused, and its commits are not', async (command, message) => {
    const root = temporaryFolder();
    cpSync(diverged.root, root, { recursive: true });
    git(root, 'update-index', '--refresh');
    expect(() => git(root, ...command)).toThrow();
    const repository = await open(root);
    for (const locate of [localRevisions({}), oneCommit()]) {
      const error = await locate(repository).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(UsageError);
      expect(error.message).toMatch(message);
    }
    expect(await localRevisions({ head: 'topic' })(repository)).toMatchObject({ base: diverged.base });
  });
});

test('files that are read together keep their own bytes, and one that is too large fails alone', async () => {
  const latin1 = Buffer.from([0xe9, 0x0a, 0x00, 0xff]);
  const workspace = makeRepository({ empty: '', é: 'é\n\n', latin1, huge: Buffer.alloc(LIMITS.fileBytes + 1) });
  for (const extra of [[], ['huge']]) {
    const tree = (await open(workspace.root)).tree(workspace.base);
    const reads = ['latin1', 'é', 'empty', 'absent', ...extra].map((path) =>
      tree.read(path).catch(({ reason }) => reason),
    );
    expect(await Promise.all(reads)).toEqual(['\ufffd\n\0\ufffd', 'é\n\n', '', null, ...extra.map(() => 'too-large')]);
  }
});

test('a disk that fills up during a checkout is named, with what to do about it', async () => {
  const workspace = makeRepository({ a: '' });
  const bin = temporaryFolder();
  // What git prints on a full disk, which only root could set up here.
  const script = `#!/bin/sh
[ "$1" = read-tree ] && { echo 'error: unable to write file a' >&2; exit 128; }
PATH='${process.env.PATH}' exec git "$@"`;
  writeFileSync(join(bin, 'git'), script, { mode: 0o755 });
  const repository = await open(workspace.root, { PATH: bin });
  await expect(checkedOut(repository, workspace.base)).rejects.toThrow(/disk is full.*Free some space/);
});
