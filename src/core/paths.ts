import { posix } from 'node:path';
import { messageOf, Unfinished } from './errors.ts';

const MOST_LINKS = 40;

/** How Node, the system's programs and git say so. Git often leaves the cause out. */
const FULL_DISK =
  /ENOSPC|EDQUOT|No space left on device|Disk quota exceeded|Out of diskspace|unable to write (file|new.index)/;

/** Both are absolute, or both are from the repository's root, which is then the empty folder. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/**
 * Resolves an absolute path as the kernel would, in a file system that only `readLink` can see: a commit's, or the
 * sandbox's. `readLink` gives null for anything that is not a link. The result is null when links run in a circle.
 */
export async function followLinks(
  path: string,
  readLink: (path: string) => Promise<string | null>,
): Promise<string | null> {
  const pending = path.split('/').reverse();
  let resolved = '/';
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const next = posix.resolve(resolved, name);
    const target = next === resolved ? null : await readLink(next);
    if (target === null) {
      resolved = next;
    } else {
      if (++links > MOST_LINKS) return null;
      if (target.startsWith('/')) resolved = '/';
      pending.push(...target.split('/').reverse());
    }
  }
  return resolved;
}

/** For a path that need not exist. */
export function ifMissing(error: NodeJS.ErrnoException): null {
  if (['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes(error.code ?? '')) return null;
  throw error;
}

export function isDiskFull(error: unknown): boolean {
  return FULL_DISK.test(messageOf(error));
}

/** Says what to do about a full disk, whether Node, git or another program ran into it. Other errors pass through. */
export function explainFullDisk(error: unknown): never {
  if (!isDiskFull(error)) throw error;
  const remedy = 'Free some space, or set TMPDIR (RUNNER_TEMP in a workflow) to a folder on a larger disk.';
  throw new Unfinished('error', `The disk is full, so Refuter cannot write its working copies or logs. ${remedy}`);
}
