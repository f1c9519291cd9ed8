import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Unfinished } from '../settings/errors.ts';
import { LIMITS } from '../settings/limits.ts';
import { type FileTree, tooLargeToRead } from './file-tree.ts';
import { ifMissing, isInside } from './paths.ts';

const NOT_LISTED = new Set(['.git', 'node_modules']);

export function folderTree(root: string): FileTree {
  async function locate(path: string): Promise<string | null> {
    const real = await realpath(join(root, path)).catch(ifMissing);
    return real && isInside(await realpath(root), real) ? real : null;
  }

  return {
    async list(folder = '') {
      const real = await locate(folder);
      return real ? (await filesBelow(real, folder)).sort() : [];
    },
    async read(path) {
      const real = await locate(path);
      if (!real) return null;
      const stats = await stat(real);
      if (!stats.isFile()) return null;
      if (stats.size > LIMITS.fileBytes) throw new Unfinished('too-large', tooLargeToRead(path));
      return new TextDecoder().decode(await readFile(real));
    },
  };
}

async function filesBelow(folder: string, shownAs: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(ifMissing)) ?? [];
  const nested = entries
    .filter(({ name }) => !NOT_LISTED.has(name))
    .map((entry) => {
      const path = posix.join(shownAs, entry.name);
      return entry.isDirectory() ? filesBelow(join(folder, entry.name), path) : [path];
    });
  return (await Promise.all(nested)).flat();
}
