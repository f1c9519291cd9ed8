import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { ifMissing } from '../core/paths.ts';
import type { NewFile } from '../core/result/result.ts';

/** A file that starts with `#!` is written as an executable one. */
export function asEdit(file: NewFile): NewFile & { executable: boolean } {
  return { ...file, executable: file.content.startsWith('#!') };
}

/** Adds untracked files to a new layer, at paths that `requireFreePaths` has accepted. */
export async function addFiles(layer: { hostPath(path: string): Promise<string> }, files: NewFile[]): Promise<void> {
  for (const { path, content, executable } of files.map(asEdit)) {
    const file = await layer.hostPath(path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { mode: executable ? 0o755 : 0o644 });
  }
}

/** A file cannot be added where it was asked for. */
export class PathTaken extends Error {}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. Throws unless that names a file inside the repository, and outside `.git`. */
export function stepsTo(path: string): string[] {
  const names = posix.normalize(path).split('/');
  if (path.includes('\0') || names.some((name) => ['', '.', '..', '.git'].includes(name))) {
    throw new PathTaken(`"${path}" is not the relative path of a file inside the repository.`);
  }
  return names.map((_, index) => names.slice(0, index + 1).join('/'));
}

/** Throws unless every path is free in the tree, and reached without following a link. */
export async function requireFreePaths(tree: string, files: NewFile[]): Promise<void> {
  for (const { path } of files) {
    const steps = stepsTo(path);
    for (const step of steps) {
      const stats = await lstat(join(tree, step)).catch(ifMissing);
      if (!stats) break;
      if (step === steps.at(-1)) throw new PathTaken(`${path} already exists, and a probe may only add files.`);
      if (!stats.isDirectory()) throw new PathTaken(`${path} cannot be added, because ${step} is not a folder.`);
    }
  }
}
