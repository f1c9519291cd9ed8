import { posix } from 'node:path';
import picomatch from 'picomatch';

const TEST_FOLDER = /(^|\/)(tests?|specs?|testdata|e2e)\//;
const TEST_NAME = /^tests?\.\w+$|^test[_-]|[._-](tests?|spec)\.\w+$/;

/** A test, or a fixture or snapshot that lives with the tests, by any language's names or by those in `own`. */
export function isNamedLikeTest(path: string, ...own: (RegExp | undefined)[]): boolean {
  if (path.startsWith('.github/workflows/')) return false;
  return TEST_FOLDER.test(path) || TEST_NAME.test(posix.basename(path)) || own.some((paths) => paths?.test(path));
}

// Every folder here is a path from the repository's root with no slash at its end, and the root itself is empty.

export function pathFrom(folder: string, ...relative: string[]): string {
  return posix.join(folder, ...relative).replace(/^\.\/?$|\/$/, '');
}

export function folderOf(path: string): string {
  return pathFrom(posix.dirname(path));
}

/** The way from a folder to a path, as a command there would write it. */
export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || '.';
}

/** The folder and each one above it, nearest first. */
export function upFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...upFrom(folder.slice(0, Math.max(0, folder.lastIndexOf('/'))))];
}

/** Tells the paths that match one of the globs, which a manifest in the folder gives. */
export function globsIn(folder: string, globs: string[]): (path: string) => boolean {
  const matches = picomatch(globs.map((glob) => pathFrom(glob)).filter(Boolean));
  return (path) => matches(relativeTo(folder, path));
}

/** Shares files out among folders: each goes to the nearest one above it. */
export function byNearestFolder(folders: string[], paths: string[]): Map<string, string[]> {
  const shares = new Map(folders.map((folder): [string, string[]] => [folder, []]));
  for (const path of paths) {
    const nearest = upFrom(folderOf(path)).find((folder) => shares.has(folder));
    if (nearest !== undefined) shares.get(nearest)?.push(path);
  }
  return shares;
}
