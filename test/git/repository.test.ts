import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/settings/limits.ts';
import { changedFiles, generatedPaths } from '../../src/git/diff.ts';
import { folderTree } from '../../src/git/file-tree.ts';
import { Repository } from '../../src/git/repository.ts';
import { localRevisions, oneCommit } from '../../src/git/revisions.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { propertyRuns } from '../support/properties.ts';
import { fingerprint, git, makeRepository, temporaryFolder } from '../support/repository.ts';

const open = (root) => Repository.open(root, temporaryFolder(), bareEnvironment());
const lines = (count, word = 'line') => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');

async function changeOf(root, refs) {
  const repository = await open(root);
  const revisions = await localRevisions(refs)(repository);
  const files = await changedFiles(repository, revisions.base, revisions.head);
  return { ...revisions, files, paths: files.map(({ path }) => path) };
}

function clone(source, ...flags) {
  const root = join(temporaryFolder(), 'clone');
  git(source.root, 'clone', '--quiet', ...flags, `file://${source.root}`, root);
  return root;
}

test.each(['main', 'trunk'])('a branch is compared with where it left %s, whose tip gives the policy', async (main) => {
  const repository = makeRepository({ 'a.txt': 'a' });
  repository.git('branch', '--move', main);
  const policy = repository.commit({ 'later.txt': '' });
  repository.git('checkout', '--quiet', '-b', 'work', repository.base);
  for (const path of ['one.txt', 'two.txt']) repository.commit({ [path]: '' });
  expect(await changeOf(repository.root, { head: 'work' })).toMatchObject({
    base: repository.base,
    policy,
    paths: ['one.txt', 'two.txt'],
  });
});

describe('the diff', () => {
  test('tells renames, deletions, binaries, links, modes and submodules apart', async () => {
    const repository = makeRepository({ moved: lines(20), gone: 'a\n', image: '\0a', script: 'x\n', turned: 'file\n' });
    repository.write({ moved: null, 'new/home': `${lines(20)}more\n`, gone: null, image: '\0b', turned: null });
    symlinkSync('script', join(repository.root, 'turned'));
    chmodSync(join(repository.root, 'script'), 0o755);
    repository.git('add', '--all');
    repository.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    repository.git('commit', '--message', 'All kinds');

    const { files } = await changeOf(repository.root, { base: repository.base, head: 'HEAD' });
    expect(
      files.map((file) => [file.basePath, file.path, file.status, file.kind, file.addedLines, file.deletedLines]),
    ).toEqual([
      ['gone', 'gone', 'deleted', 'text', 0, 1],
      ['image', 'image', 'modified', 'binary', 0, 0],
      ['moved', 'new/home', 'renamed', 'text', 1, 0],
      ['script', 'script', 'modified', 'text', 0, 0],
      ['turned', 'turned', 'modified', 'symlink', 1, 1],
      ['vendor', 'vendor', 'added', 'submodule', 1, 0],
    ]);
    expect(files.at(-1).hunks[0].lines[0].text).toContain('Subproject commit');
  });

  test("gives hunks with head's line numbers", async () => {
    const repository = makeRepository({ f: `${lines(9)}-- b` });
    repository.commit({ f: `${lines(9)}++ c\nd\n` });
    const [{ header, hunks }] = (await changeOf(repository.root, { base: repository.base })).files;
    expect([header, hunks.length]).toEqual([['diff --git a/f b/f'], 1]);
    expect(hunks[0].lines.slice(3).map(({ line, sign, text }) => `${line}${sign}${text}`)).toEqual([
      '10--- b',
      '10\\ No newline at end of file',
      '10+++ c',
      '11+d',
    ]);
  });

  test('gives every file its own patch, whatever its name and content', async () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab "\'\\\n\t-é日*$'), minLength: 1, maxLength: 6 });
    const line = fc.constantFrom(
      'diff --git a/x b/x',
      '@@ -1 +1 @@',
      '++ b/x',
      '-- a/x',
      'Binary files a and b differ',
      'a\rdiff --git ',
      '',
    );
    const repository = makeRepository({});
    await fc.assert(
      fc.asyncProperty(fc.dictionary(name, fc.array(line, { minLength: 1 }), { minKeys: 1 }), async (contents) => {
        repository.git('reset', '--hard', repository.base);
        repository.commit(
          Object.fromEntries(Object.entries(contents).map(([path, text]) => [path, `${text.join('\n')}\n`])),
        );
        const { files } = await changeOf(repository.root, { base: repository.base, head: 'HEAD' });
        expect(Object.fromEntries(files.map((file) => [file.path, [file.kind, file.addedLines]]))).toEqual(
          Object.fromEntries(Object.entries(contents).map(([path, text]) => [path, ['text', text.length]])),
        );
      }),
      { ...propertyRuns, numRuns: Math.ceil(propertyRuns.numRuns / 20) },
    );
  });

  test("cannot be hidden by the change's attributes or the clone's settings", async () => {
    const repository = makeRepository({ 'a.js': 'old\n' });
    repository.git('config', 'diff.external', 'true');
    repository.commit({ 'a.js': 'new\n', '.gitattributes': '*.js -diff linguist-generated\n' });
    const { files, base, head } = await changeOf(repository.root, { base: repository.base });
    expect(files[1].hunks[0].lines).toContainEqual({ sign: '+', text: 'new', line: 1 });
    const opened = await open(repository.root);
    expect(await generatedPaths(opened, base, ['a.js'])).toEqual(new Set());
    const atOnce = Array.from({ length: 8 }, () => generatedPaths(opened, head, ['b.md', 'a.js']));
    expect(await Promise.all(atOnce)).toEqual(Array(8).fill(new Set(['a.js'])));
  });

  test('is refused past the limit', async () => {
    const repository = makeRepository({});
    repository.commit({ huge: `${'x'.repeat(1023)}\n`.repeat(LIMITS.diffBytes / 1024) });
    await expect(changeOf(repository.root, { base: repository.base })).rejects.toMatchObject({ reason: 'too-large' });
  });
});

describe('revisions', () => {
  let branched = null;
  beforeAll(() => {
    branched = makeRepository({ a: 'a' });
    branched.git('checkout', '-b', 'topic');
    branched.commit({ own: 'own' });
    branched.git('checkout', 'main');
    branched.commit({ later: 'later' });
    branched.git('checkout', 'topic');
  });

  test.each([{}, { base: 'main' }, { head: 'topic' }])("%o holds only the branch's own changes", async (refs) => {
    expect(await changeOf(branched.root, refs)).toMatchObject({
      base: branched.base,
      paths: ['own'],
      uncommitted: false,
    });
  });

  test('a commit of the main branch is compared with its parent', async () => {
    expect((await changeOf(branched.root, { head: 'main' })).paths).toEqual(['later']);
  });

  test('the working tree counts staged, unstaged and new files, and the clone stays as it was', async () => {
    const repository = makeRepository({ staged: '1', edited: '1', removed: '1', '.gitignore': 'ignored' });
    repository.write({ staged: '2' });
    repository.git('add', 'staged');
    repository.write({ edited: '2', removed: null, 'deep/new': '', ignored: '', 'deep/node_modules/a/index.js': '' });
    const before = fingerprint(repository.root);
    expect(await changeOf(join(repository.root, 'deep'), {})).toMatchObject({
      paths: ['deep/new', 'edited', 'removed', 'staged'],
      uncommitted: true,
      policy: null,
    });
    expect(fingerprint(repository.root)).toEqual(before);
  });

  test('the working tree may hold ignored dependencies', async () => {
    const repository = makeRepository({ a: '1', '.gitignore': 'node_modules\n.venv/\n' });
    repository.write({ a: '2', 'node_modules/a/index.js': '', '.venv/bin/python': '' });
    expect((await changeOf(repository.root, {})).paths).toEqual(['a']);
  });

  test('the same working tree is the same commit at any time, so that its shards can be merged', async () => {
    const { root, write } = makeRepository({ a: '' });
    write({ b: '' });
    const [one, other] = [await open(root), await open(root)];
    const { head } = await oneCommit()(one);
    expect(await oneCommit()(other)).toMatchObject({ head, uncommitted: true });
    expect(await one.store.git(['log', '-1', '--format=%as %cs', head])).toBe('2000-01-01 2000-01-01\n');
  });

  test('a linked worktree is a repository like any other', async () => {
    const linked = join(temporaryFolder(), 'linked');
    branched.git('worktree', 'add', '--detach', linked, 'topic');
    git(linked, 'rm', 'a');
    expect((await changeOf(linked, {})).paths).toEqual(['a', 'own']);
  });
});

describe('a clone that lacks something', () => {
  test('shallow: knows the true parents, and fetches without changing the clone', async () => {
    const source = makeRepository({ a: '1' });
    const head = source.commit({ a: '2' });
    const root = clone(source, '--depth=1');
    const before = fingerprint(root);
    const repository = await open(root);

    expect(await repository.parents(head)).toEqual([source.base]);
    expect(await repository.has(source.base)).toBe(false);
    await repository.fetch({ url: await repository.originUrl() }, source.base, 1);
    expect(await repository.has(source.base)).toBe(true);
    expect(await changedFiles(repository, source.base, head)).toHaveLength(1);
    expect(fingerprint(root)).toEqual(before);
  });

  test('partial: gets the missing files from its remote', async () => {
    const source = makeRepository({ a: 'old' });
    source.commit({ a: 'new' });
    source.git('config', 'uploadpack.allowFilter', 'true');
    const repository = await open(clone(source, '--filter=blob:none'));
    expect(await repository.tree(source.base).read('a')).toBe('old');
  });
});

describe.each([
  ['a commit', async (repository) => (await open(repository.root)).tree(repository.commit({}))],
  ['a folder', async (repository) => folderTree(repository.root)],
])('the files of %s', (_, treeOf) => {
  test('are read without a byte order mark, through links that stay inside', async () => {
    const repository = makeRepository({ 'shared/agents/a.md': '\uFEFFtext', empty: '' });
    const links = { '.claude': 'shared', out: '/etc/passwd', up: '../..', loop: 'loop' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(repository.root, name));
    const tree = await treeOf(repository);

    expect(await tree.list('.claude/agents')).toEqual(['.claude/agents/a.md']);
    expect(await tree.read('.claude/agents/a.md')).toBe('text');
    expect(await tree.read('empty')).toBe('');
    for (const path of ['out', 'loop', 'shared', 'missing', '../project/../x'])
      expect(await tree.read(path)).toBeNull();
    expect(await tree.list('up')).toEqual([]);
  });
});
