import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ifMissing } from '../core/paths.ts';
import { orNull } from './run-git.ts';
import type { Store } from './store.ts';

export const LARGEST_LFS_POINTER = 1024;
const POINTER = /^version https:\/\/git-lfs\S+\r?\n(?:.*\r?\n)*?oid sha256:([0-9a-f]{64})\r?\nsize (\d+)\r?\n/;

/** One fetch's paths go into one argument, which the system limits to 128 KB. */
const PATHS_PER_FETCH = 200;

/** What git holds in place of a file that is in Git LFS. */
export interface LfsPointer {
  path: string;
  sha256: string;
  size: number;
}

export function parseLfsPointer(path: string, content: Buffer): LfsPointer | null {
  const [, sha256, size] = (content.length <= LARGEST_LFS_POINTER && content.toString().match(POINTER)) || [];
  return sha256 ? { path, sha256, size: Number(size) } : null;
}

/**
 * The file that holds each pointer's content, or null. What the workspace lacks is fetched, but only if the workspace
 * has itself downloaded from Git LFS: downloads are billed, and a job without them runs its tests on the pointers.
 */
export async function findLfsContent(store: Store, commit: string, pointers: LfsPointer[]): Promise<(string | null)[]> {
  const found = await Promise.all(pointers.map((pointer) => findOnDisk(store, pointer)));
  const missing = pointers.filter((_, index) => !found[index]);
  if (missing.length === 0 || !existsSync(store.workspace.lfsObjects)) return found;

  for (let start = 0; start < missing.length; start += PATHS_PER_FETCH) {
    const patterns = missing.slice(start, start + PATHS_PER_FETCH).map(({ path }) => path.replace(/[,[\]\\!#]/g, '?'));
    // The store has no working tree, so the change's .lfsconfig cannot choose the server.
    await store.git(['lfs', 'fetch', `--include=${patterns.join(',')}`, 'origin', commit]).catch(orNull);
  }
  return Promise.all(pointers.map((pointer, index) => found[index] ?? findOnDisk(store, pointer)));
}

async function findOnDisk({ folder, workspace }: Store, { path, sha256, size }: LfsPointer): Promise<string | null> {
  const object = [workspace.lfsObjects, join(folder, 'lfs/objects')]
    .map((objects) => join(objects, sha256.slice(0, 2), sha256.slice(2, 4), sha256))
    .find(existsSync);
  if (object) return object;

  const checkedOut = join(workspace.root, path);
  const stats = await lstat(checkedOut).catch(ifMissing);
  if (!stats?.isFile() || stats.size !== size) return null;
  const hash = createHash('sha256');
  await pipeline(createReadStream(checkedOut), hash);
  return hash.digest('hex') === sha256 ? checkedOut : null;
}
