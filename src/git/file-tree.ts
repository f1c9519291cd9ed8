import { readFile, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { ifMissing, isWithin } from '../core/paths.ts';
import { LIMITS, MB } from '../core/settings/limits.ts';
import { DEPENDENCY_FOLDERS, walk } from '../core/walk.ts';

/** Read-only files: those of one commit, or of a folder. Paths are relative, with forward slashes. */
export interface FileTree {
  /** Every file below the folder, at any depth, sorted. Empty when there is no such folder. */
  list(folder?: string): Promise<string[]>;
  /**
   * The file's text, without any byte order mark, or null when there is no such file. Follows links that stay inside.
   * Throws `too-large` past the limit on one file.
   */
  read(path: string): Promise<string | null>;
}

export function tooLargeToRead(path: string): string {
  return `${path} is larger than ${LIMITS.fileBytes / MB} MB, the most that Refuter reads of one file. Shorten it.`;
}

const NOT_LISTED = ['.git', ...DEPENDENCY_FOLDERS];

/** `isHidden` is asked of each file that is read, by its real path. */
export function folderTree(root: string, isHidden = async (_path: string) => false): FileTree {
  async function locate(path: string): Promise<string | null> {
    const real = await realpath(join(root, path)).catch(ifMissing);
    return real && isWithin(await realpath(root), real) ? real : null;
  }

  return {
    async list(folder = '') {
      const real = await locate(folder);
      if (!real) return [];
      const paths: string[] = [];
      for await (const { path } of walk(real, { skip: NOT_LISTED })) paths.push(posix.join(folder, path));
      return paths.sort();
    },
    async read(path) {
      const real = await locate(path);
      if (!real) return null;
      const stats = await stat(real);
      if (!stats.isFile() || (await isHidden(real))) return null;
      if (stats.size > LIMITS.fileBytes) throw new Unfinished('too-large', tooLargeToRead(path));
      return new TextDecoder().decode(await readFile(real));
    },
  };
}
