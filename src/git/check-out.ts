import { existsSync } from 'node:fs';
import { chmod, copyFile, lstat, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { findLfsContent, LARGEST_LFS_POINTER, type LfsPointer, parseLfsPointer } from './lfs.ts';
import { newIndexFile } from './private-index.ts';
import type { Repository } from './repository.ts';
import { asEntries, entriesOf, orNull } from './run-git.ts';
import { layOutRepository } from './store.ts';

/** Builds take their version from the tags, and some tests compare with origin/main. */
const SHOWN_REFS = ['refs/heads', 'refs/remotes', 'refs/tags'];

/**
 * Writes a commit's files over a folder, with a `.git` that works but holds no remote, hook or credential. Gives the
 * submodules and the files in Git LFS whose content could not be had.
 */
export async function checkOut(repository: Repository, commit: string, folder: string): Promise<string[]> {
  const { workspace, store } = repository;
  const gitFolder = join(folder, '.git');
  layOutRepository(gitFolder, workspace, {
    borrows: join(store.folder, 'objects'),
    shallowFrom: store.folder,
    head: commit,
  });
  const refs = workspace.git(['for-each-ref', '--format=%(objectname) %(refname)', ...SHOWN_REFS]);
  const [missing] = await Promise.all([
    writeFiles(repository, commit, folder, join(gitFolder, 'index')),
    refs.then((lines) => writeFile(join(gitFolder, 'packed-refs'), lines)),
  ]);
  return missing.sort();
}

async function writeFiles(repository: Repository, commit: string, folder: string, index: string): Promise<string[]> {
  const inFolder = { cwd: folder, env: { GIT_WORK_TREE: folder, GIT_INDEX_FILE: index } };
  await repository.store.git(['read-tree', '--reset', '-u', commit], inFolder);
  const { filled, missing } = await fillLfsPointers(repository, commit, folder);
  if (filled.length > 0) {
    // A side has no LFS filter, so git would call these files modified, and a test that wants a clean tree would fail.
    const input = asEntries(filled);
    await repository.store.git(['update-index', '--assume-unchanged', '-z', '--stdin'], { ...inFolder, input });
  }
  return [...missing, ...(await fillSubmodules(repository, commit, folder))];
}

/** Only those that the workspace has checked out, and from the URLs that it used, since the change could name any. */
async function fillSubmodules(parent: Repository, commit: string, folder: string): Promise<string[]> {
  const missing: string[] = [];
  for (const { path, commit: pinned } of await parent.tree(commit).submodules()) {
    const submodule = await parent.openSubmodule(path);
    if (submodule && ((await submodule.has(pinned)) || (await fetchFromOrigin(submodule, pinned)))) {
      const inner = await writeFiles(submodule, pinned, join(folder, path), newIndexFile(submodule.store));
      missing.push(...inner.map((each) => posix.join(path, each)));
    } else {
      missing.push(path);
    }
  }
  return missing;
}

async function fetchFromOrigin(submodule: Repository, commit: string): Promise<string | null> {
  const url = await submodule.originUrl();
  return url && submodule.fetch({ url }, commit, 1).catch(orNull);
}

async function fillLfsPointers(repository: Repository, commit: string, folder: string) {
  const pointers = (await usesLfs(repository, commit)) ? await lfsPointersIn(repository, commit, folder) : [];
  const contents = await findLfsContent(repository.store, commit, pointers);
  const filled: string[] = [];
  const missing: string[] = [];
  for (const [index, { path }] of pointers.entries()) {
    const content = contents[index];
    if (content) await replaceContent(join(folder, path), content);
    (content ? filled : missing).push(path);
  }
  return { filled, missing };
}

async function usesLfs(repository: Repository, commit: string): Promise<boolean> {
  if (existsSync(repository.workspace.lfsObjects)) return true;
  const tree = repository.tree(commit);
  const attributeFiles = (await tree.list()).filter((path) => posix.basename(path) === '.gitattributes');
  const texts = await Promise.all(attributeFiles.map((path) => tree.read(path)));
  return texts.some((text) => text?.includes('filter=lfs'));
}

async function lfsPointersIn({ store }: Repository, commit: string, folder: string): Promise<LfsPointer[]> {
  const matches = await store.git(['grep', '-z', '-l', '-e', '^version https://git-lfs', commit]).catch(orNull);
  const pointers: LfsPointer[] = [];
  for (const path of entriesOf(matches ?? '').map((match) => match.slice(commit.length + 1))) {
    const stats = await lstat(join(folder, path));
    if (!stats.isFile() || stats.size > LARGEST_LFS_POINTER) continue;
    const pointer = parseLfsPointer(path, await readFile(join(folder, path)));
    if (pointer) pointers.push(pointer);
  }
  return pointers;
}

/** A copy would take the mode of the LFS object, which is never executable. */
async function replaceContent(file: string, source: string): Promise<void> {
  const { mode } = await lstat(file);
  await copyFile(source, file);
  await chmod(file, mode);
}
