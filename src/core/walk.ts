import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** Where package managers install into a checkout. These are large, and hold nothing of the project's own. */
export const DEPENDENCY_FOLDERS = ['node_modules', '.venv'];

interface WalkOptions {
  /** How many levels of folders to list. With 1, only the root's own entries. */
  depth?: number;
  /** Names that are left out, with all that lies below them. */
  skip?: readonly string[];
}

/**
 * All but the folders below a root, in order of name, with paths from that root. A link is listed and never followed,
 * so the walk cannot leave the root. A folder that is missing or closed counts as empty.
 */
export async function* walk(
  root: string,
  { depth = Infinity, skip = [] }: WalkOptions = {},
): AsyncGenerator<{ path: string; isFile: boolean }> {
  const entries: Dirent[] = await readdir(root, { withFileTypes: true }).catch(() => []);
  for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    if (skip.includes(entry.name)) continue;
    if (!entry.isDirectory()) {
      yield { path: entry.name, isFile: entry.isFile() };
    } else if (depth > 1) {
      for await (const inner of walk(join(root, entry.name), { depth: depth - 1, skip })) {
        yield { ...inner, path: `${entry.name}/${inner.path}` };
      }
    }
  }
}

/** The regular files of a walk: no links, pipes or devices. */
export async function filesBelow(root: string, options?: WalkOptions): Promise<string[]> {
  const files: string[] = [];
  for await (const { path, isFile } of walk(root, options)) if (isFile) files.push(path);
  return files;
}
