import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { ifMissing } from '../git/paths.ts';

export interface NewFile {
  path: string;
  content: string;
}

/** A file cannot be added where it was asked for. */
export class PathTaken extends Error {}

/** Throws unless every path is free in the tree, and reached through real folders alone. */
export async function requireFreePaths(tree: string, files: NewFile[]): Promise<void> {
  for (const { path } of files) {
    const names = posix.normalize(path).split('/');
    if (path.includes('\0') || names.some((name) => ['', '.', '..', '.git'].includes(name))) {
      throw new PathTaken(`"${path}" is not the relative path of a file inside the repository.`);
    }
    for (let depth = 1; depth <= names.length; depth++) {
      const step = names.slice(0, depth).join('/');
      const stats = await lstat(join(tree, step)).catch(ifMissing);
      if (!stats) break;
      if (depth === names.length) throw new PathTaken(`${path} already exists, and a probe may only add files.`);
      if (!stats.isDirectory()) throw new PathTaken(`${path} cannot be added, because ${step} is not a folder.`);
    }
  }
}

export async function addFiles(folder: string, files: NewFile[]): Promise<void> {
  for (const { path, content } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
}
